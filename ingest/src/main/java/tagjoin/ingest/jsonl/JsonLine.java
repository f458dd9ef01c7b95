package tagjoin.ingest.jsonl;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tagjoin.data.text.Texts;
import tagjoin.formats.csv.CsvReader;
import tagjoin.formats.csv.Dialect;

/**
 * The fields of one line's object, in their order.
 *
 * @param fault why there are none, if the line is not one object and nothing else
 */
record JsonLine(List<Field> fields, @Nullable String fault) {
  /**
   * Makes the CSV reader return each line as one value. The delimiter is a control character, which
   * JSON never has unescaped.
   */
  static final Dialect DIALECT = new Dialect("\u001e", false, "", null);

  /** Each level takes memory, and a list or an object is no value that a job could use. */
  private static final int DEEPEST = 10_000;

  /**
   * A parser without limits on length, since the table's {@code max_record_bytes} limits each line.
   */
  private static final JsonFactory JSON =
      JsonFactory.builder()
          // Jackson's table of names is shared by all tasks, and copied for each line with a new
          // name.
          .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
          // Python writes NaN.
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxStringLength(Integer.MAX_VALUE)
                  .maxNumberLength(Integer.MAX_VALUE)
                  .maxNameLength(Integer.MAX_VALUE)
                  .maxNestingDepth(DEEPEST)
                  .build())
          .build();

  enum Kind {
    NUMBER,
    NESTED,
    OTHER
  }

  /** {@code text} is as it was spelt, and null for a null. */
  record Field(String name, @Nullable String text, Kind kind) {}

  /** Reads the reader's line. It stops at one field more than {@code mostFields}. */
  static JsonLine parse(CsvReader reader, int mostFields) throws IOException {
    return reader.width() != 1
        ? broken("has a bare control character")
        : parse(reader.fields().array(), reader.fields().length() - 1, mostFields);
  }

  static JsonLine parse(byte[] line, int length, int mostFields) throws IOException {
    String json = new String(line, 0, length, UTF_8);
    try (JsonParser parser = JSON.createParser(json)) {
      if (parser.nextToken() != JsonToken.START_OBJECT) {
        return broken("is not a JSON object");
      }
      List<Field> fields = new ArrayList<>();
      for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
        if (fields.size() > mostFields) {
          return new JsonLine(fields, null);
        }
        JsonToken token = parser.nextToken();
        String text =
            token.isStructStart()
                ? skipNested(parser, json)
                : token == JsonToken.VALUE_NULL ? null : parser.getText();
        if (hasHalfACharacter(name) || (text != null && hasHalfACharacter(text))) {
          return broken("has an escape for half a character");
        }
        Kind kind =
            token.isStructStart() ? Kind.NESTED : token.isNumeric() ? Kind.NUMBER : Kind.OTHER;
        fields.add(new Field(name, text, kind));
      }
      return parser.nextToken() == null
          ? new JsonLine(fields, null)
          : broken("has text after its object");
    } catch (StreamConstraintsException tooDeep) {
      return broken("is nested too deeply");
    } catch (JsonProcessingException malformed) {
      return broken(
          String.valueOf(malformed.getOriginalMessage()).startsWith("Illegal unquoted character")
              ? "has a bare control character in a string"
              : "is not one complete JSON object");
    }
  }

  /** Moves the parser past a list or an object, and gives its text. */
  private static String skipNested(JsonParser parser, String json) throws IOException {
    int start = (int) parser.currentTokenLocation().getCharOffset();
    parser.skipChildren();
    return json.substring(start, (int) parser.currentTokenLocation().getCharOffset() + 1);
  }

  /** Half a surrogate pair would become a question mark. */
  private static boolean hasHalfACharacter(String text) {
    return !Texts.isAscii(text)
        && text.codePoints().anyMatch(c -> Character.getType(c) == Character.SURROGATE);
  }

  private static JsonLine broken(String fault) {
    return new JsonLine(List.of(), fault);
  }
}
