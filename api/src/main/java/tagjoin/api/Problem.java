package tagjoin.api;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.ErrorCode;
import tagjoin.common.message.FileLine;
import tagjoin.common.message.Message;

/**
 * One reason why a run published nothing.
 *
 * @param code a stable name, such as {@code missing_input} or {@code check_failed}. The manual
 *     lists them
 * @param check under {@code check_failed}, the name that {@link RunOptions#accepting} takes
 * @param place the first line that the message names, such as {@code orders.csv:17}
 * @param message for whoever runs the job. It may quote values from the data
 * @param publicMessage the same without values, for a log or a mail that others read
 * @param fixes the settings that the message advises. Two may be alternatives, so read it first
 */
public record Problem(
    String code,
    Optional<String> check,
    Optional<String> place,
    String message,
    String publicMessage,
    List<Fix> fixes) {
  /**
   * A setting of the job file, as in {@code tables.orders}, {@code checks.max_rejected} and {@code
   * 2}.
   *
   * @param section {@code tables.NAME}, {@code output}, or {@code joins} for the join that the
   *     message is about
   * @param value YAML on one line
   */
  public record Fix(String section, String setting, String value) {}

  static Problem of(ErrorCode code, @Nullable String check, Message message) {
    return new Problem(
        code.toString(),
        Optional.ofNullable(check),
        message.places().stream().findFirst().map(FileLine::toString),
        message.text(),
        message.withoutValues(),
        message.changes().stream()
            .distinct()
            .map(
                change ->
                    new Fix(
                        change.owner().startsWith("joins.") ? "joins" : change.owner(),
                        change.path(),
                        change.value().text()))
            .toList());
  }
}
