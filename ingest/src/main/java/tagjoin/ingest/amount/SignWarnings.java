package tagjoin.ingest.amount;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import tagjoin.common.message.Message;
import tagjoin.plan.where.Filter;
import tagjoin.spec.Amount;
import tagjoin.spec.TableSpec;

/**
 * Warns of a {@code negative_if} that turns no sign round, as "S" does not in a file that writes
 * "Soll".
 */
public final class SignWarnings {
  private SignWarnings() {}

  /**
   * {@code seen} has the listed values that the table's rows have, from {@link AmountWriter#seen}.
   */
  public static Stream<Message> of(TableSpec table, Set<Filter.Listed> seen) {
    return table.settings().allAmounts().stream()
        .flatMap(
            amount ->
                amount.negativeIf().keySet().stream()
                    .flatMap(column -> of(table, amount, column, seen).stream()));
  }

  private static Optional<Message> of(
      TableSpec table, Amount amount, String column, Set<Filter.Listed> seen) {
    List<String> values = requireNonNull(amount.negativeIf().get(column));
    List<String> inAnotherCase =
        values.stream()
            .filter(value -> seen.contains(new Filter.Listed(column, value, true)))
            .toList();
    if (!inAnotherCase.isEmpty()) {
      return Optional.of(
          Message.of(
              "%s: Some rows of '%s' have %s in '%s' in another letter case, so 'negative_if' left"
                  + " the sign of their '%s' as it was. If they mean the same, list each spelling.",
              table.place(), table.name(), Message.key(inAnotherCase), column, amount.name()));
    }
    return values.stream().anyMatch(value -> seen.contains(new Filter.Listed(column, value, false)))
        ? Optional.empty()
        : Optional.of(
            Message.of(
                "%s: No row of '%s' has %s in '%s', so 'negative_if' turned no sign of '%s' round."
                    + " Check how the file marks a debit.",
                table.place(), table.name(), Message.key(values), column, amount.name()));
  }
}
