package tagjoin.pipeline.commit.iceberg;

import java.io.IOException;
import java.util.HexFormat;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.iceberg.Table;
import org.jspecify.annotations.Nullable;
import tagjoin.catalog.IcebergCatalog;
import tagjoin.spec.IcebergTable;
import tagjoin.storage.Storage;

/**
 * What a table says of the outputs that tagjoin has published in it. Each has a property, which
 * names the folder of its report and receipts:
 *
 * <pre>
 * tagjoin.output.day=2026-01-31   2-1769824800000-5f3a…
 * LOCATION/_tagjoin_reports/TABLE-UUID/day=2026-01-31/2-1769824800000-5f3a…/_report.json
 * </pre>
 *
 * <p>The property is set in the same commit as the rows. Unlike a snapshot's summary it never
 * expires, and Iceberg's removal of orphans skips names that start with '_'. A run's name has the
 * number of the partition's output, the time, and random digits.
 *
 * @param table as it was at one moment; null if there was none
 */
record Ledger(@Nullable Table table) {
  private static final String PROPERTY = "tagjoin.output";
  private static final String REPORTS = "_tagjoin_reports";
  static final Pattern RUN = Pattern.compile("\\d{1,9}-\\d{1,18}-\\p{XDigit}{16}");

  static Ledger of(IcebergCatalog catalog, String table) {
    return new Ledger(catalog.loadToRead(table).orElse(null));
  }

  static String propertyOf(IcebergTable output) {
    return output.partition().isEmpty() ? PROPERTY : PROPERTY + "." + output.partitionPath();
  }

  /** The run that published each output, by the path of its partition. */
  SortedMap<String, String> runs() {
    SortedMap<String, String> runs = new TreeMap<>();
    if (table != null) {
      table
          .properties()
          .forEach(
              (name, run) -> {
                if ((name + ".").startsWith(PROPERTY + ".") && RUN.matcher(run).matches()) {
                  runs.put(name.substring(Math.min(name.length(), PROPERTY.length() + 1)), run);
                }
              });
    }
    return runs;
  }

  Optional<String> runOf(IcebergTable output) {
    return Optional.ofNullable(table)
        .map(own -> own.properties().get(propertyOf(output)))
        .filter(RUN.asMatchPredicate());
  }

  /** A name for the run that publishes the partition next. */
  String nextRunOf(IcebergTable output) {
    return (runOf(output).map(Ledger::numberOf).orElse(0) + 1)
        + "-"
        + System.currentTimeMillis()
        + "-"
        + HexFormat.of().toHexDigits(UUID.randomUUID().getLeastSignificantBits());
  }

  /** About when a partition was published, in milliseconds; 0 if it was not. */
  long publishedAt(IcebergTable output) {
    return runOf(output)
        .map(run -> Long.parseLong(StringUtils.substringBetween(run, "-")))
        .orElse(0L);
  }

  private static int numberOf(String run) {
    return Integer.parseInt(StringUtils.substringBefore(run, "-"));
  }

  /**
   * Whether a run was replaced, or set out to replace an output that is gone by now. Its commit can
   * then never succeed.
   */
  boolean isOver(String run, IcebergTable output) {
    return RUN.matcher(run).matches()
        && runOf(output)
            .filter(current -> !current.equals(run) && numberOf(run) <= numberOf(current))
            .isPresent();
  }

  /**
   * The folder that has one for each run of a partition. A table that was renamed may share its
   * location with a new one, but not its UUID.
   */
  static Path reportsOf(Table table, IcebergTable output, Configuration conf) throws IOException {
    Path folder =
        Storage.child(
            Storage.child(new Path(table.location()), REPORTS), String.valueOf(table.uuid()));
    return Storage.qualified(
        output.partition().isEmpty() ? folder : Storage.child(folder, output.partitionPath()),
        conf);
  }
}
