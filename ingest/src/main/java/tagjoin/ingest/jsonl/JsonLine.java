package tagjoin.ingest.jsonl;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tagjoin.core.csv.CsvReader;
import tagjoin.core.csv.Dialect;
import tagjoin.core.text.Texts;

/** The fields of one line's object, in their order. */
record JsonLine(List<Field> fields) {
  /**
   * To the reader of CSV, each line is then one value, since JSON has no bare control character.
   */
  static final Dialect DIALECT = new Dialect("\u001e", false, "", null);

  /** A line's own limit is the table's. */
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .disable(JsonFactory.Feature.CHARSET_DETECTION)
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          .streamReadConstraints(
              StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
          .build();

  enum Kind {
    NUMBER,
    NESTED,
    OTHER
  }

  /** {@code text} is as it was spelt, and null for a null or a nested value. */
  record Field(String name, @Nullable String text, Kind kind) {}

  /**
   * Empty unless the reader's line is one object and nothing else. It stops at one field more than
   * {@code mostFields}.
   */
  static Optional<JsonLine> parse(CsvReader reader, int mostFields) throws IOException {
    if (reader.width() != 1) {
      return Optional.empty();
    }
    try (JsonParser parser =
        JSON.createParser(reader.fields().array(), 0, reader.fields().length() - 1)) {
      if (parser.nextToken() != JsonToken.START_OBJECT) {
        return Optional.empty();
      }
      List<Field> fields = new ArrayList<>();
      for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
        if (fields.size() > mostFields) {
          return Optional.of(new JsonLine(fields));
        }
        JsonToken token = parser.nextToken();
        String text =
            token.isStructStart() || token == JsonToken.VALUE_NULL ? null : parser.getText();
        // Half a surrogate pair would become a question mark.
        if (text != null
            && !Texts.isAscii(text)
            && text.codePoints().anyMatch(c -> Character.getType(c) == Character.SURROGATE)) {
          return Optional.empty();
        }
        fields.add(
            new Field(
                name,
                text,
                token.isStructStart()
                    ? Kind.NESTED
                    : token.isNumeric() ? Kind.NUMBER : Kind.OTHER));
        parser.skipChildren();
      }
      return parser.nextToken() == null ? Optional.of(new JsonLine(fields)) : Optional.empty();
    } catch (JsonProcessingException malformed) {
      return Optional.empty();
    }
  }
}
