package tagjoin.pipeline.hive;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.type.Column;
import tagjoin.plan.column.UniqueNames;
import tagjoin.spec.Compression;
import tagjoin.spec.FileFormat;
import tagjoin.spec.JobSpec;
import tagjoin.spec.Location;
import tagjoin.spec.OutputSpec;

/**
 * Writes the Hive DDL for a job's output, which {@code tagjoin plan --ddl} prints. If the output's
 * path ends in folders called NAME=VALUE, the table is partitioned and covers all days.
 */
public final class HiveTable {
  /** Hive passes a Parquet column's name through a parser that ends it at most other characters. */
  private static final Pattern NOT_IN_A_NAME = Pattern.compile("[^\\p{L}\\p{M}\\p{N}_-]+");

  private static final Pattern PARTITION = Pattern.compile("[a-z0-9_]+=[\\p{L}\\p{N} _.,+-]+");

  private final String name;
  private final OutputSpec output;
  private final List<Column> columns;
  private final List<String> partitions = new ArrayList<>();
  private final List<String> folders = new ArrayList<>();
  private final Path location;

  public HiveTable(JobSpec job, List<Column> columns, Path out) {
    this.name = job.name().replaceAll("\\W", "_");
    this.output = job.output();
    this.columns = output.parts().stored(columns);
    this.location = Location.tableOf(out);
    for (Path folder = out; !folder.equals(location); folder = folder.getParent()) {
      folders.add(0, folder.getName());
      partitions.add(0, Location.partitionOf(folder.getName()).orElseThrow());
    }
  }

  /** Throws if no table would read the output rightly, and names every setting in the way. */
  public List<String> ddl() {
    List<String> obstacles = obstacles();
    if (!obstacles.isEmpty()) {
      throw TagjoinException.wrongJob(
          "%s: Hive 3 would not read this output correctly, so no table was printed. %s",
          output.place(), String.join(" ", obstacles));
    }
    List<String> lines = new ArrayList<>();
    if (isCsv()) {
      lines.add(
          "-- From CSV, Hive reads text: a null is '', and a value with a line break or NUL"
              + " corrupts its row.");
      lines.add("-- The output setting \"format: parquet\" has none of these limits.");
    }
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
    lines.addAll(isCsv() ? csvFormat() : List.of("STORED AS " + output.parts().format().name()));
    boolean skipsHeader = isCsv() && output.parts().header();
    lines.add("LOCATION " + literal(location.toString()) + (skipsHeader ? "" : ";"));
    if (skipsHeader) {
      lines.add("TBLPROPERTIES ('skip.header.line.count' = '1');");
    }
    if (!partitions.isEmpty()) {
      lines.add("-- Run this again after each new output.");
      lines.add("MSCK REPAIR TABLE " + quoted(name) + ";");
    }
    return lines;
  }

  private boolean isCsv() {
    return output.parts().format() == FileFormat.CSV;
  }

  /**
   * Returns the column definitions. Hive refuses a column that has a partition's name. Such a
   * column is left out for Parquet, which Hive reads by name, and renamed for CSV, which it reads
   * by position.
   */
  private List<String> definitions() {
    UniqueNames names = new UniqueNames();
    partitions.forEach(names::take);
    List<String> definitions = new ArrayList<>();
    for (Column column : columns) {
      String plain = plainName(column);
      if (isCsv()) {
        definitions.add(
            quoted(names.isTaken(plain) ? names.rename("file", plain) : plain) + " STRING");
        names.take(plain);
      } else if (!names.isTaken(plain)) {
        definitions.add(quoted(plain) + " " + HiveTypes.of(column.type()).orElseThrow());
      }
    }
    return definitions;
  }

  private static String plainName(Column column) {
    return NOT_IN_A_NAME.matcher(column.name()).replaceAll("_");
  }

  /**
   * Hive's reader of quoted CSV always has an escape character. NUL is the least likely in a value.
   */
  private List<String> csvFormat() {
    return List.of(
        "ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.OpenCSVSerde'",
        "WITH SERDEPROPERTIES ('separatorChar' = %s, 'escapeChar' = %s)"
            .formatted(literal(String.valueOf(output.parts().delimiter())), literal("\0")),
        "STORED AS TEXTFILE");
  }

  private List<String> obstacles() {
    List<String> obstacles = new ArrayList<>();
    if (output.parts().compression() == Compression.ZSTD) {
      obstacles.add("Hive reads zstd only where Hadoop was built with it: set compression: gzip.");
    }
    if (!output.parts().nullText().isEmpty()) {
      obstacles.add(
          "Hive would read null_text as a value: remove null_text, or set format: parquet.");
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
    if (isCsv()
        && output.parts().header()
        && columns.stream().anyMatch(column -> column.name().matches("(?s).*[\\r\\n].*"))) {
      obstacles.add(
          "Hive would read the part of a column name after a line break as a row: set header:"
              + " false.");
    }
    if (!isCsv()) {
      columns.stream().flatMap(HiveTable::obstaclesInParquet).distinct().forEach(obstacles::add);
    }
    return obstacles;
  }

  private static Stream<String> obstaclesInParquet(Column column) {
    List<String> obstacles = new ArrayList<>();
    if (!column.type().asInt96().equals(column.type())) {
      obstacles.add(
          "Hive reads Parquet timestamps only as INT96: give the output timestamps: int96.");
    } else if (HiveTypes.of(column.type()).isEmpty()) {
      obstacles.add(
          "Hive has no type for '%s', which is %s: leave that out of 'select'."
              .formatted(column.name(), column.type()));
    }
    if (!plainName(column).equals(column.name())) {
      obstacles.add(
          "Hive cannot find a column called %s: in 'select', rename that as %s."
              .formatted(Phrases.quoted(column.name()), plainName(column)));
    }
    return obstacles.stream();
  }

  private static String quoted(String plainName) {
    return "`" + plainName + "`";
  }

  /**
   * Returns a string literal. Special characters are written in octal, so that none can end the
   * string or the statement, or start one of Hive's variables.
   */
  private static String literal(String text) {
    StringBuilder literal = new StringBuilder("'");
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      boolean special = c < ' ' || "'\"\\;$".indexOf(c) >= 0;
      literal.append(special ? String.format(Locale.ROOT, "\\%03o", (int) c) : String.valueOf(c));
    }
    return literal.append("'").toString();
  }
}
