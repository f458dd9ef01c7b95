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
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import tagjoin.common.json.Json;
import tagjoin.data.text.Texts;
import tagjoin.formats.csv.CsvReader;

/**
 * The fields of one line's object, in their order. Those of a struct, which is an object inside it,
 * have names such as "address.zip".
 *
 * @param fault why there are none, if the line is not one object and nothing else
 */
record JsonLine(List<Field> fields, @Nullable String fault) {
  /** Each level takes memory, and nothing so deep is a value that a job could use. */
  private static final int DEEPEST = 10_000;

  /** An object below this level is never a struct, which keeps the names short. */
  private static final int DEEPEST_STRUCT = 16;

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

  /** {@code text} is as it was spelt. It is null for a null, and for a struct with no fields. */
  record Field(String name, @Nullable String text, Kind kind) {
    /**
     * The fields of an object, to any depth and up to one more than {@code most}. Any other value
     * is its own only leaf.
     */
    List<Field> leaves(int most) throws IOException {
      if (kind != Kind.NESTED) {
        return List.of(this);
      }
      byte[] alone = ("{" + Json.write(name) + ":" + text + "}").getBytes(UTF_8);
      return parse(alone, alone.length, most, struct -> true).fields();
    }
  }

  /**
   * Reads the reader's line. It stops at one field more than {@code mostFields}. {@code isStruct}
   * tells the objects to open by their names.
   */
  static JsonLine parse(CsvReader reader, int mostFields, Predicate<String> isStruct)
      throws IOException {
    return reader.width() != 1
        ? broken("has a bare control character")
        : parse(reader.fields().array(), reader.fields().length() - 1, mostFields, isStruct);
  }

  static JsonLine parse(byte[] line, int length, int mostFields, Predicate<String> isStruct)
      throws IOException {
    String json = new String(line, 0, length, UTF_8);
    try (JsonParser parser = JSON.createParser(json)) {
      if (parser.nextToken() != JsonToken.START_OBJECT) {
        return broken("is not a JSON object");
      }
      List<Field> fields = new ArrayList<>();
      Deque<String> structs = new ArrayDeque<>();
      int beforeStruct = -1;
      for (String own = parser.nextFieldName();
          own != null || !structs.isEmpty();
          own = parser.nextFieldName()) {
        if (own == null) {
          String struct = structs.pop();
          if (fields.size() == beforeStruct) {
            fields.add(new Field(struct, null, Kind.NESTED));
          }
          continue;
        }
        if (fields.size() > mostFields) {
          return new JsonLine(fields, null);
        }
        String name = structs.isEmpty() ? own : structs.peek() + "." + own;
        JsonToken token = parser.nextToken();
        if (token == JsonToken.START_OBJECT
            && structs.size() < DEEPEST_STRUCT
            && isStruct.test(name)) {
          structs.push(name);
          beforeStruct = fields.size();
          continue;
        }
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
