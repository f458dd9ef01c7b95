package tagjoin.spec.yaml;

import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.Strings;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.nodes.Node;
import tagjoin.common.message.Phrases;
import tagjoin.spec.CatalogSpec;
import tagjoin.spec.IcebergTable;
import tagjoin.spec.Location;

/**
 * Reads the job's {@code catalog}, and the {@code iceberg} and {@code partition} of a table or of
 * the output.
 */
final class IcebergSettings {
  /** Where the work goes if neither the job nor the command says. */
  private static final String DEFAULT_WORK = "tagjoin-work";

  private static final String NAME = "[^./\\p{Cntrl}]+";

  private IcebergSettings() {}

  static CatalogSpec catalog(Setting catalog, Params params, Path base) {
    Map<String, String> properties = new TreeMap<>();
    catalog
        .entries()
        .forEach(
            (name, value) -> {
              if (name.contains(":") && value.is("")) {
                throw value.wrong(
                    "A property of 'catalog' has no value. Put a space after its colon.");
              }
              String filled = params.fill(value);
              if (CatalogSpec.isSecret(name, filled) && Params.areUsedIn(value)) {
                throw value.wrong(
                    "'%s' is a secret, and a report would show a parameter's value. Remove it, and"
                        + " give it as the Hadoop setting %s%s.",
                    name, CatalogSpec.HADOOP_PREFIX, name);
              }
              properties.put(name, filled);
            });

    if (!properties.containsKey("type") && !properties.containsKey("catalog-impl")) {
      throw catalog.wrong("'catalog' lacks 'type'. Add one such as rest, jdbc or hive.");
    }
    return new CatalogSpec(properties, base, catalog.place());
  }

  /** Returns the job file's text without the secrets of its catalog. */
  static String withoutSecrets(String text, Setting catalog) {
    // An alias has the place of its anchor, so two secrets may be one.
    NavigableMap<Integer, Node> secrets = new TreeMap<>();
    catalog.entries().values().stream()
        .filter(value -> CatalogSpec.isSecret(value.name(), value.text()))
        .forEach(value -> secrets.put(offsetOf(value.node().getStartMark(), text), value.node()));
    StringBuilder kept = new StringBuilder(text);
    secrets
        .descendingMap()
        .forEach(
            (start, secret) -> {
              String written = text.substring(start, offsetOf(secret.getEndMark(), text));
              kept.replace(start, start + written.stripTrailing().length(), CatalogSpec.WITHHELD);
            });
    return kept.toString();
  }

  private static int offsetOf(Optional<Mark> mark, String text) {
    return text.offsetByCodePoints(0, mark.orElseThrow().getIndex());
  }

  /**
   * Null unless the section has {@code iceberg}. {@code fill} gives a setting's text with its
   * parameters filled in.
   */
  static @Nullable IcebergTable table(Section section, Function<Setting, String> fill) {
    if (!section.has("iceberg")) {
      section.refuse(List.of("partition", "work"), "has no effect without 'iceberg'");
      return null;
    }
    section.refuse(List.of("path"), "does not go with 'iceberg', whose catalog knows the files");
    String name = fill.apply(section.required("iceberg"));
    if (!name.matches(NAME + "(\\." + NAME + ")+")) {
      throw section.wrong(
          "iceberg",
          "'iceberg' takes a namespace and a table, as in sales.orders, not "
              + Phrases.quoted(name)
              + ".");
    }
    Map<String, String> partition = new TreeMap<>();
    for (Setting column :
        section.read("partition", Setting::entries, Map.<String, Setting>of()).values()) {
      String value = fill.apply(column);
      if (!(column.name() + "=" + value).matches("[^=/\\p{Cntrl}]+=[^/\\p{Cntrl}]+")) {
        throw column.wrong(
            "'partition' has %s as %s. Neither may hold a slash, nor the name an '='. Write a date"
                + " as 2026-01-31.",
            Phrases.quoted(column.name()), Phrases.quoted(value));
      }
      if (column.text().matches("\\{\\w+}")) {
        throw column.wrong(
            "'partition' has %s, and a parameter is written as $%s. Add the $.", value, value);
      }
      partition.put(column.name(), value);
    }
    return new IcebergTable(name, partition);
  }

  /** The settings of a section in which parameters may stand. */
  static Stream<Setting> valuesIn(Map<String, Setting> section) {
    return Stream.of(
            Stream.ofNullable(section.get("iceberg")),
            Stream.ofNullable(section.get("work")),
            Stream.ofNullable(section.get("partition"))
                .flatMap(partition -> partition.entries().values().stream()))
        .flatMap(Function.identity());
  }

  /**
   * The path that stands for an Iceberg output, beside which its work folder lies:
   * WORK/sales.orders/day=2026-01-31.
   */
  static Location pathOf(
      Section output, @Nullable Location given, Path base, Function<Setting, String> fill) {
    Location work =
        given != null ? given : new Location(base, output.read("work", fill, DEFAULT_WORK));
    return new Location(
        work.base(), Strings.CS.removeEnd(work.written(), "/") + "/" + table(output, fill));
  }
}
