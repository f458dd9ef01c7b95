package tagjoin.spec.yaml;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tagjoin.common.json.Json;
import tagjoin.data.key.How;
import tagjoin.spec.Cardinality;
import tagjoin.spec.CheckType;
import tagjoin.spec.Compression;
import tagjoin.spec.FileFormat;
import tagjoin.spec.JoinType;
import tagjoin.spec.Strategy;

/** Holds {@code conf/job.schema.json} to the names that the reader knows. */
class SchemaNamesTest {
  private static JsonObject definition(String name) throws IOException {
    JsonObject schema =
        Json.read(Files.readString(Path.of("../../conf/job.schema.json")), JsonObject.class);
    return name.isEmpty() ? schema : schema.getAsJsonObject("definitions").getAsJsonObject(name);
  }

  @Test
  void eachSectionHasExactlyTheReadersSettings() throws IOException {
    Map<String, List<String>> sections =
        Map.ofEntries(
            entry("", JobFile.SETTINGS),
            entry("table", TableSection.SETTINGS),
            entry("tableChecks", CheckType.settingsOf(CheckType.Scope.TABLE)),
            entry("unique", UniqueSection.SETTINGS),
            entry("condition", WhereSection.TESTS),
            entry("join", JoinSection.SETTINGS),
            entry("joinChecks", CheckType.settingsOf(CheckType.Scope.JOIN)),
            entry("carry", CarrySection.SETTINGS),
            entry("rule", MatchSection.RULE),
            entry("window", MatchSection.WINDOW),
            entry("sum", MatchSection.SUM),
            entry("asOf", AsOfSection.SETTINGS),
            entry("longKey", JoinSection.KEY),
            entry("compareAll", CompareSection.SETTINGS),
            entry("longComparison", CompareSection.ENTRY),
            entry("longType", TypesSection.LONG_FORM),
            entry("output", OutputSection.SETTINGS),
            entry("longSelection", OutputSection.SELECTION));
    for (Map.Entry<String, List<String>> section : sections.entrySet()) {
      JsonObject definition = definition(section.getKey());
      assertThat(definition.getAsJsonObject("properties").keySet())
          .containsExactlyInAnyOrderElementsOf(section.getValue());
      assertThat(definition.get("additionalProperties").getAsBoolean()).isFalse();
    }
  }

  @Test
  void eachChoiceHasExactlyTheModelsWords() throws IOException {
    Map<String, Object[]> choices =
        Map.of(
            "type",
            JoinType.values(),
            "strategy",
            Strategy.values(),
            "cardinality",
            Cardinality.values(),
            "how",
            How.WORDS.toArray(),
            "format",
            FileFormat.Use.OUTPUT.formats().toArray(),
            "sourceFormat",
            FileFormat.Use.TABLE.formats().toArray(),
            "compression",
            Compression.values());
    for (Map.Entry<String, Object[]> choice : choices.entrySet()) {
      assertThat(
              definition(choice.getKey()).getAsJsonArray("enum").asList().stream()
                  .map(JsonElement::getAsString))
          .containsExactlyInAnyOrderElementsOf(
              Arrays.stream(choice.getValue()).map(Object::toString).toList());
    }
  }
}
