package tagjoin.pipeline.hive;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.type.Column;
import tagjoin.formats.output.PartFormats;
import tagjoin.formats.part.HiveStorage;
import tagjoin.formats.part.HiveText;
import tagjoin.plan.column.UniqueNames;
import tagjoin.spec.Compression;
import tagjoin.spec.JobSpec;
import tagjoin.spec.Location;
import tagjoin.spec.OutputSpec;

/**
 * Writes the Hive DDL for a job's output, which {@code tagjoin plan --ddl} prints. If the output's
 * path ends in folders called NAME=VALUE, the table is partitioned and covers all days.
 */
public final class HiveTable {

  private static final Pattern PARTITION = Pattern.compile("[a-z0-9_]+=[\\p{L}\\p{N} _.,+-]+");

  private final String name;
  private final OutputSpec output;
  private final List<Column> columns;
  private final HiveStorage storage;
  private final List<String> partitions = new ArrayList<>();
  private final List<String> folders = new ArrayList<>();
  private final Path location;

  public HiveTable(JobSpec job, List<Column> columns, Path out, Configuration conf) {
    this.name = job.name().replaceAll("\\W", "_");
    this.output = job.output();
    this.columns = output.parts().stored(columns);
    this.storage = PartFormats.of(output.parts(), columns, conf).inHive();
    this.location = Location.tableOf(out);
    for (Path folder = out; !folder.equals(location); folder = folder.getParent()) {
      folders.add(0, folder.getName());
      partitions.add(0, Location.partitionOf(folder.getName()).orElseThrow());
    }
  }

  /** Throws if no table would read the output rightly, and names every setting in the way. */
  public List<String> ddl() {
    if (output.iceberg() != null) {
      throw TagjoinException.wrongJob(
          "%s: The output is an Iceberg table, which the first run makes in its catalog. Leave out"
              + " --ddl.",
          output.place());
    }
    List<String> obstacles = obstacles();
    if (!obstacles.isEmpty()) {
      throw TagjoinException.wrongJob(
          "%s: Hive 3 would not read this output correctly, so no table was printed. %s",
          output.place(), String.join(" ", obstacles));
    }
    List<String> lines = new ArrayList<>(storage.comments());
    lines.add("CREATE EXTERNAL TABLE " + quoted(name) + " (");
    List<String> definitions = definitions();
    for (int i = 0; i < definitions.size(); i++) {
      lines.add("  " + definitions.get(i) + (i < definitions.size() - 1 ? "," : ")"));
    }
    if (!partitions.isEmpty()) {
      lines.add(
          partitions.stream()
              .map(partition -> quoted(partition) + " STRING")
              .collect(joining(", ", "PARTITIONED BY (", ")")));
    }
    lines.addAll(storage.storageClauses());
    lines.add("LOCATION " + HiveText.literal(location.toString()));
    lines.addAll(storage.properties());
    lines.add(lines.remove(lines.size() - 1) + ";");
    if (!partitions.isEmpty()) {
      lines.add("-- Run this again after each new output.");
      lines.add("MSCK REPAIR TABLE " + quoted(name) + ";");
    }
    return lines;
  }

  /**
   * Returns the column definitions. Hive refuses a column that has a partition's name. Such a
   * column is left out if Hive reads the format by name, and renamed if it reads by position.
   */
  private List<String> definitions() {
    UniqueNames names = new UniqueNames();
    partitions.forEach(names::take);
    List<String> definitions = new ArrayList<>();
    for (Column column : columns) {
      String plain = HiveText.plainName(column.name());
      if (!names.isTaken(plain)) {
        definitions.add(quoted(plain) + " " + storage.typeOf(column));
        names.take(plain);
      } else if (!storage.readsByName()) {
        definitions.add(quoted(names.rename("file", plain)) + " " + storage.typeOf(column));
      }
    }
    return definitions;
  }

  private List<String> obstacles() {
    List<String> obstacles = new ArrayList<>();
    if (output.parts().compression() == Compression.ZSTD) {
      obstacles.add("Hive reads zstd only where Hadoop was built with it: set compression: gzip.");
    }
    for (String folder : folders) {
      if (!PARTITION.matcher(folder).matches()) {
        obstacles.add(
            "Hive finds a partition only if its name uses just a-z, 0-9 and '_', and its value has"
                + " no ':', '%' or the like: rename "
                + Phrases.quoted(folder)
                + " in the path.");
      }
    }
    obstacles.addAll(storage.obstacles());
    return obstacles;
  }

  private static String quoted(String plainName) {
    return "`" + plainName + "`";
  }
}
