package tagjoin.cli;

import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.assertj.core.api.Assertions.assertThat;
import static tagjoin.cli.Lake.row;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.expressions.Literal;
import org.apache.iceberg.mapping.MappingUtil;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Reads tables that Iceberg's own library wrote. {@code IcebergIT} has those of Spark. */
class IcebergInputIT {
  private static final Schema SIMPLE =
      new Schema(
          optional(1, "k", Types.IntegerType.get()), optional(2, "v", Types.StringType.get()));

  @TempDir Path folder;
  private Desk desk;
  @AutoClose private Lake lake;

  @BeforeEach
  void open() throws IOException {
    desk = new Desk(folder).put("r.csv", "k\n1\n");
    lake = new Lake(folder);
    job("", "");
  }

  private Desk job(String table, String output) throws IOException {
    return desk.put(
        "job.yaml",
        "{%s, tables: {a: {iceberg: s.t, %s}, b: {path: r.csv}}, from: a, joins: [{table: b, type: left, on: k, checks: {max_unmatched_left: 100%%}}], output: {path: out, %s}}"
            .formatted(Lake.CATALOG, table, output));
  }

  private List<String> read(Object... options) throws IOException {
    desk.run(
            Stream.concat(
                    Stream.of("--replace", "--accept", "output.columns"), Arrays.stream(options))
                .toArray())
        .exits(0);
    return desk.lines("out");
  }

  private Table simple(String... properties) {
    return lake.create(SIMPLE, PartitionSpec.unpartitioned(), properties);
  }

  @ParameterizedTest
  @EnumSource(names = {"PARQUET", "ORC", "AVRO"})
  void everyTypeIsReadFromEveryFormatAndKeepsItsTypeInAnotherTable(FileFormat format)
      throws IOException {
    Types.StructType place = Types.StructType.of(optional(20, "zip", Types.StringType.get()));
    List<String> types =
        List.of(
            "int",
            "long",
            "boolean",
            "float",
            "double",
            "decimal(9,2)",
            "decimal(38,10)",
            "date",
            "time",
            "timestamp",
            "timestamptz",
            "string",
            "uuid",
            "binary");
    List<Types.NestedField> fields = new ArrayList<>();
    types.forEach(
        type ->
            fields.add(
                optional(
                    fields.size() + 1,
                    fields.isEmpty() ? "k" : "c" + fields.size(),
                    Types.fromPrimitiveString(type))));
    fields.add(optional(19, "at", place));
    Table table = lake.create(new Schema(fields), PartitionSpec.unpartitioned());
    Object[] values = {
      1,
      Long.MIN_VALUE,
      true,
      1.1f,
      1e-300,
      new BigDecimal("-1.50"),
      new BigDecimal("1234567890123456789012345678.0000000001"),
      LocalDate.of(1000, 2, 28),
      LocalTime.of(7, 0),
      LocalDateTime.parse("1969-12-30T23:59:59.000001"),
      OffsetDateTime.parse("2026-01-31T02:00Z"),
      "Zoë",
      UUID.fromString("f81d4fae-7dec-11d0-a765-00a0c91e6bf6"),
      ByteBuffer.wrap(new byte[] {0, -1}),
      row(table.schema().findType("at").asStructType(), "007")
    };
    Lake.append(table, format, row(table, values), row(table, 2));

    assertThat(read())
        .containsExactly(
            "1,-9223372036854775808,true,1.1,1.0E-300,-1.50,1234567890123456789012345678.0000000001,1000-02-28,07:00:00,1969-12-30"
                + " 23:59:59.000001,2026-01-31"
                + " 02:00:00Z,Zoë,f81d4fae-7dec-11d0-a765-00a0c91e6bf6,00ff,007",
            "2" + ",".repeat(14));

    desk.put(
            "job.yaml",
            Files.readString(desk.path("job.yaml")).replace("path: out", "iceberg: s.copy"))
        .run()
        .exits(0);
    values[values.length - 1] = "007";
    assertThat(lake.records("s.copy", Expressions.equal("k", 1)))
        .singleElement()
        .satisfies(
            copy ->
                assertThat(IntStream.range(0, values.length).mapToObj(copy::get))
                    .containsExactly(values));
  }

  @ParameterizedTest
  @CsvSource({"PARQUET,PARQUET,2", "PARQUET,PUFFIN,3", "ORC,ORC,2", "AVRO,AVRO,2"})
  void rowsThatAreDeletedByPositionOrByValueAreNoRecords(
      FileFormat data, FileFormat deletes, String version) throws IOException {
    Table table = simple("format-version", version);
    DataFile first =
        Lake.append(
            table,
            data,
            row(table, 1, "a"),
            row(table, 2, "b"),
            row(table, 3, "c"),
            row(table, 4, null),
            row(table, 5, "e"));
    Lake.deleteAt(table, deletes, first, 1);
    Lake.deleteWhere(table, data, "v", "c", null);
    Lake.append(table, data, row(table, 6, "c"));

    assertThat(read()).containsExactly("1,a", "5,e", "6,c");
    assertThat(desk.report().tables().get("a").records()).isEqualTo(3);
    assertThat(desk.lines("out/_unmatched/b/left")).contains(first.location() + ",5,absent,5,e");

    job("", "select: [k]");
    assertThat(read()).containsExactly("1", "5", "6");
  }

  @Test
  void splitsOfOneFileEachLeaveOutTheirOwnDeletedRows() throws IOException {
    Table table = simple("write.parquet.row-group-size-bytes", "2000");
    DataFile file =
        Lake.append(
            table,
            FileFormat.PARQUET,
            IntStream.range(0, 3000).mapToObj(i -> row(table, i, "v" + i)).toArray(Record[]::new));
    Lake.deleteAt(
        table,
        FileFormat.PARQUET,
        file,
        LongStream.range(0, 3000).filter(i -> i % 7 == 0 || i > 2500).toArray());
    job("", "select: [k, a._line]");

    assertThat(file.splitOffsets()).hasSizeGreaterThan(5);
    assertThat(
            read(
                "-D",
                "mapreduce.input.fileinputformat.split.maxsize=" + file.fileSizeInBytes() / 5))
        .containsExactlyInAnyOrderElementsOf(
            IntStream.rangeClosed(0, 2500)
                .filter(i -> i % 7 != 0)
                .mapToObj(i -> i + "," + (i + 1))
                .toList());
  }

  @ParameterizedTest
  @ValueSource(strings = {"k, old, v, n, fresh", "k, f, filled"})
  void columnsAreFoundByTheirIdsWhateverTheyWereCalled(String select) throws IOException {
    Table table =
        lake.create(
            new Schema(
                optional(1, "k", Types.IntegerType.get()),
                optional(2, "v", Types.StringType.get()),
                optional(3, "n", Types.DecimalType.of(5, 2)),
                optional(4, "f", Types.FloatType.get())),
            PartitionSpec.unpartitioned(),
            "format-version",
            "3");
    Lake.append(table, FileFormat.PARQUET, row(table, 1, "then", new BigDecimal("1.50"), 1.1f));
    table
        .updateSchema()
        .renameColumn("v", "old")
        .updateColumn("k", Types.LongType.get())
        .updateColumn("n", Types.DecimalType.of(30, 2))
        .updateColumn("f", Types.DoubleType.get())
        .commit();
    table
        .updateSchema()
        .addColumn("v", Types.StringType.get())
        .addColumn("fresh", Types.DateType.get())
        .addColumn("filled", Types.StringType.get(), Literal.of("x"))
        .commit();
    Lake.append(
        table,
        FileFormat.PARQUET,
        row(table, 2L, "o", new BigDecimal("2.50"), 2.2, "now", LocalDate.of(2026, 1, 31), "y"));
    job("", "select: [" + select + "]");

    assertThat(read())
        .isEqualTo(
            select.contains("old")
                ? List.of("1,then,,1.50,", "2,o,now,2.50,2026-01-31")
                : List.of("1,1.100000023841858,x", "2,2.2,y"));
  }

  @Test
  void fileFromBeforeTheTableIsReadByItsNameMappingAndItsPartition() throws Exception {
    Schema schema =
        new Schema(
            optional(1, "k", Types.IntegerType.get()),
            optional(2, "v", Types.StringType.get()),
            optional(3, "day", Types.DateType.get()));
    Table table = lake.create(schema, PartitionSpec.builderFor(schema).identity("day").build());
    try (Duck duck = new Duck()) {
      duck.execute("copy (select 'a' v, 1 k) to '" + desk.path("old.parquet") + "'");
    }
    table
        .newAppend()
        .appendFile(
            DataFiles.builder(table.spec())
                .withPath("file:" + desk.path("old.parquet"))
                .withPartitionPath("day=2026-01-31")
                .withFileSizeInBytes(Files.size(desk.path("old.parquet")))
                .withRecordCount(1)
                .build())
        .commit();

    desk.run().exits(3).says("has no field ids", "schema.name-mapping.default");

    table
        .updateProperties()
        .set(
            TableProperties.DEFAULT_NAME_MAPPING,
            NameMappingParser.toJson(MappingUtil.create(table.schema())))
        .commit();
    assertThat(read()).containsExactly("1,a,2026-01-31");
  }

  @Test
  void partitionPicksFilesAndIsRefusedWhereItWouldHaveToPickRows() throws IOException {
    Table table = lake.create(SIMPLE, PartitionSpec.builderFor(SIMPLE).identity("v").build());
    Lake.append(table, FileFormat.PARQUET, row(table, 1, "a"), row(table, 3, "a"));
    Lake.append(table, FileFormat.PARQUET, row(table, 2, "b"));

    job("partition: {v: b}", "");
    assertThat(read()).containsExactly("2,b");
    job("partition: {k: 1}", "")
        .run()
        .exits(2)
        .says("is not partitioned by the columns of 'partition'");
    job("partition: {k: '01'}", "").run().exits(2).says("Write it as in 42");
  }

  @Test
  void snapshotIsTheStampAndAnEmptyTableHasItsColumns() throws IOException {
    Table table = simple();
    desk.run().exits(3).says("min_rows");
    job("checks: {min_rows: 0}", "");
    assertThat(read()).isEmpty();
    assertThat(desk.report().output().columns()).containsExactly("k", "v");

    Lake.append(table, FileFormat.PARQUET, row(table, 1, "a"));
    desk.run().exits(2).says("s.t was written");
    assertThat(read()).containsExactly("1,a");
    assertThat(desk.report().provenance().inputs().get("s.t"))
        .contains("snapshot " + table.currentSnapshot().snapshotId());
    desk.run().exits(0).says("up to date");

    table.updateSchema().renameColumn("v", "w").commit();
    desk.run().exits(2).says("s.t was written");
  }

  @Test
  void whatCannotBeReadRightlyIsRefusedByName() throws IOException {
    desk.run().exits(2).says("The catalog has no Iceberg table s.t", "Its 'name' is 'default'");
    Table table = simple();
    DataFile file = Lake.append(table, FileFormat.PARQUET, row(table, 1, "a"));
    Lake.deleteWhere(table, FileFormat.PARQUET, "v", "a");
    table
        .updateSchema()
        .addColumn("tags", Types.ListType.ofOptional(9, Types.StringType.get()))
        .commit();
    desk.run().exits(2).says("'a.tags' is nested");
    table.updateSchema().deleteColumn("v").deleteColumn("tags").commit();
    desk.run().exits(2).says("equality deletes by a column that it has dropped");

    Desk.tagjoin("join", folder.resolve("lake/s/t"), desk.path("r.csv"), "--on", "k")
        .exits(2)
        .says("give the table iceberg: s.t");
    Desk.tagjoin("join", file.location(), desk.path("r.csv"), "--on", "k")
        .exits(2)
        .says("is an Iceberg table");
  }

  @Test
  void damagedFileStopsTheRun() throws IOException {
    Table table = simple();
    DataFile file = Lake.append(table, FileFormat.PARQUET, row(table, 1, "a"), row(table, 2, "b"));
    Path deletes =
        Path.of(
            Lake.deleteAt(table, FileFormat.PARQUET, file, 0)
                .location()
                .substring("file:".length()));
    byte[] sound = Files.readAllBytes(deletes);
    Files.write(deletes, new byte[sound.length]);
    desk.run().exits(3).says("A delete file for", "damaged");

    Files.write(deletes, sound);
    Path other =
        Path.of(
            Lake.write(table, FileFormat.PARQUET, List.of(row(table, 1, "a")))
                .location()
                .substring("file:".length()));
    Files.copy(
        other,
        Path.of(file.location().substring("file:".length())),
        StandardCopyOption.REPLACE_EXISTING);
    desk.run().exits(3).says("has 1 row, and its table's manifest counts 2");
  }

  @Test
  void partitionMayBeNotANumber() throws IOException {
    Schema schema =
        new Schema(
            optional(1, "k", Types.IntegerType.get()), optional(2, "x", Types.DoubleType.get()));
    Table table = lake.create(schema, PartitionSpec.builderFor(schema).identity("x").build());
    Lake.append(table, FileFormat.AVRO, row(table, 1, Double.NaN));
    assertThat(read()).containsExactly("1,NaN");
  }
}
