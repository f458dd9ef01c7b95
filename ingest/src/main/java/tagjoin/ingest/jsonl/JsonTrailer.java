package tagjoin.ingest.jsonl;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tagjoin.common.json.Json;
import tagjoin.common.message.Message;
import tagjoin.common.message.SettingChange;
import tagjoin.ingest.footer.FooterWords;
import tagjoin.ingest.text.TextRecord;

/**
 * Detects an undeclared footer in JSON Lines. The last line is one if it has a footer's word, such
 * as Total, in a field where the lines above have numbers, or in an object with none of their
 * fields.
 */
final class JsonTrailer {
  private JsonTrailer() {}

  /**
   * Returns the advice to declare a footer, if the last of a file's {@code last} records looks like
   * one.
   */
  static Optional<Message> in(List<TextRecord> last, int mostFields) throws IOException {
    Map<String, Boolean> numeric = new HashMap<>();
    List<JsonLine.Field> fields = List.of();
    for (TextRecord record : last) {
      for (JsonLine.Field field : fields) {
        if (field.text() != null && field.kind() != JsonLine.Kind.NESTED) {
          numeric.merge(field.name(), field.kind() == JsonLine.Kind.NUMBER, Boolean::logicalAnd);
        }
      }
      byte[] line = record.text().getBytes(UTF_8);
      fields = JsonLine.parse(line, line.length, mostFields, struct -> false).fields();
    }
    boolean foreign =
        !numeric.isEmpty() && fields.stream().noneMatch(field -> numeric.containsKey(field.name()));
    boolean evident =
        fields.stream()
            .anyMatch(
                field ->
                    (foreign && FooterWords.areIn(field.name()))
                        || ((foreign || numeric.getOrDefault(field.name(), false))
                            && field.text() != null
                            && field.kind() != JsonLine.Kind.NESTED
                            && FooterWords.areIn(field.text())));
    if (!evident) {
      return Optional.empty();
    }
    String line = last.get(last.size() - 1).text().strip().replaceAll("-?\\d[-+\\d.:TZ]*", "*");
    return Optional.of(
        Message.of(
            "This looks like a footer, and would be read as a row. To drop it, %s; {rows} or {sum"
                + " COLUMN} in place of a star checks that figure. If it is data, %s.",
            SettingChange.ofTable("footer", Message.ofValues("[" + Json.write(line) + "]"))
                .after("give the table"),
            SettingChange.ofTable("footer", "none").after("set")));
  }
}
