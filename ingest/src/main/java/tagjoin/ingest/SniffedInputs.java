package tagjoin.ingest;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import tagjoin.catalog.TableSnapshot;
import tagjoin.common.json.Fingerprint;
import tagjoin.common.message.Message;
import tagjoin.common.message.SettingChange;
import tagjoin.common.message.TagjoinException;
import tagjoin.ingest.control.ControlFile;
import tagjoin.ingest.listing.InputFile;
import tagjoin.ingest.listing.Inputs;
import tagjoin.ingest.listing.TableFiles;
import tagjoin.ingest.open.NightBefore;
import tagjoin.ingest.open.OpenRows;
import tagjoin.ingest.published.PublishedInputs;
import tagjoin.ingest.scan.ExpectedNames;
import tagjoin.ingest.source.Opener;
import tagjoin.ingest.source.SourceFile;
import tagjoin.ingest.source.SourceFiles;
import tagjoin.plan.ColumnSources;
import tagjoin.plan.JoinStep;
import tagjoin.plan.Plan;
import tagjoin.plan.UsedColumns;
import tagjoin.plan.carry.OpenIndex.OpenColumn;
import tagjoin.plan.column.UnknownColumn;
import tagjoin.runtime.Engine;
import tagjoin.spec.JobSpec;
import tagjoin.spec.Side;
import tagjoin.spec.TableSpec;
import tagjoin.storage.Storage;

/**
 * The schema of every table and the plan of the job. The driver infers them from the first records
 * or the metadata of each file, before any MapReduce job runs.
 *
 * @param open one for each table whose rows wait, the left first, if the job has an earlier night
 */
public record SniffedInputs(
    Inputs inputs, List<SniffedTable> tables, Plan plan, List<OpenRows> open) {
  private static final int FEW_FILES = 16;
  private static final long BYTES_PER_FILE = 1 << 20;

  private record TableSniff(
      TableFiles listed,
      List<SniffedFile> files,
      List<String> skipped,
      ColumnAlignment alignment,
      @Nullable ControlFile control) {
    /** The file names for each entry of the table's path. A zip is replaced by the files in it. */
    List<List<String>> namesByEntry() {
      Map<InputFile, List<SourceFile>> inside =
          files.stream().map(SniffedFile::file).collect(Collectors.groupingBy(SourceFile::input));
      return listed.byEntry().stream()
          .map(
              entry ->
                  entry.stream()
                      .flatMap(file -> inside.getOrDefault(file, List.of()).stream())
                      .map(SourceFile::name)
                      .toList())
          .toList();
    }
  }

  public static SniffedInputs of(JobSpec job, Inputs inputs, Engine engine) throws IOException {
    return of(job, inputs, null, engine);
  }

  /** {@code before} is the night whose open rows the job takes, if there is one. */
  public static SniffedInputs of(
      JobSpec job, Inputs inputs, @Nullable NightBefore before, Engine engine) throws IOException {
    Map<String, TableSniff> sniffs = new HashMap<>();
    try (Opener opener = new Opener(engine.conf(), engine.scratch())) {
      for (TableSpec table : job.tables()) {
        try {
          sniffs.put(table.name(), sniffOf(job, table, inputs, engine, opener));
        } catch (TagjoinException fault) {
          throw fault.about(table.name());
        }
      }
    }
    try {
      return of(job, inputs, before, engine, sniffs);
    } catch (UnknownColumn unknown) {
      throw MissingColumn.explain(
          unknown.search(), table -> requireNonNull(sniffs.get(table)).files().get(0).header());
    }
  }

  private static SniffedInputs of(
      JobSpec job,
      Inputs inputs,
      @Nullable NightBefore before,
      Engine engine,
      Map<String, TableSniff> sniffs)
      throws IOException {
    Map<String, List<String>> names = new HashMap<>();
    sniffs.forEach((table, own) -> names.put(table, own.alignment().names()));
    FieldNames.refuseAmbiguous(job, names, table -> requireNonNull(sniffs.get(table)).files());
    UsedColumns used = UsedColumns.of(job, names);
    Function<String, TableSniff> sniffOf = table -> requireNonNull(sniffs.get(table));
    Map<String, TableColumns> columns = new HashMap<>();
    for (TableSpec table : job.tables()) {
      TableSniff own = sniffOf.apply(table.name());
      columns.put(
          table.name(), new TableColumns(table, own.files(), own.alignment(), used.of(table)));
    }
    List<OpenRows> open = new ArrayList<>();
    for (Map.Entry<Side, String> carried : job.carried().entrySet()) {
      String table = carried.getValue();
      OpenRows.refuseAsInput(inputs.of(job.table(table)).files());
      if (before != null) {
        open.add(
            OpenRows.of(
                carried.getKey(),
                table,
                requireNonNull(columns.get(table)).columns(),
                before,
                engine.conf()));
      }
    }
    Function<String, List<OpenColumn>> ofOpenRows =
        table ->
            open.stream()
                .filter(rows -> rows.table().equals(table))
                .flatMap(rows -> rows.lackedTonight().stream())
                .toList();
    Plan plan =
        Plan.of(
            job,
            table -> requireNonNull(columns.get(table)).columns(),
            table -> sniffOf.apply(table).namesByEntry(),
            ofOpenRows);
    columns.forEach(
        (table, own) -> ofOpenRows.apply(table).forEach(lacked -> own.addAbsent(lacked.column())));
    List<SniffedTable> tables = new ArrayList<>();
    for (TableSpec table : job.tables()) {
      TableSniff own = sniffOf.apply(table.name());
      tables.add(
          SniffedTable.of(
              table,
              own.files(),
              own.skipped(),
              own.control(),
              requireNonNull(columns.get(table.name())),
              used.takesAll(table),
              plan,
              engine.resources(),
              mayReadInPlace(job, table, inputs, plan, engine)));
    }
    SniffedInputs sniffed = new SniffedInputs(inputs, tables, plan, open);
    StoredNumbers.refuseKeysWithMarks(sniffed, table -> sniffOf.apply(table).files());
    WriterClocks.refuseAgainstMoments(sniffed, table -> sniffOf.apply(table).files());
    return sniffed;
  }

  /**
   * Whether the plan gains by reading a table in place, and it costs little to open its files twice
   * more. It costs much if they are many and small, or in another store than the output. Files that
   * another table has too are copied for that one anyway.
   */
  private static boolean mayReadInPlace(
      JobSpec job, TableSpec table, Inputs inputs, Plan plan, Engine engine) throws IOException {
    List<InputFile> files = inputs.of(table).files();
    Path out = job.output().path().resolve(engine.conf());
    return plan.readsInPlace(table.name())
        && files.size()
            <= FEW_FILES + files.stream().mapToLong(InputFile::bytes).sum() / BYTES_PER_FILE
        && files.stream().allMatch(file -> Storage.isOnFileSystemOf(file.path(), out))
        && job.tables().stream().filter(other -> inputs.of(other).files().equals(files)).count()
            == 1;
  }

  private static TableSniff sniffOf(
      JobSpec job, TableSpec table, Inputs inputs, Engine engine, Opener opener)
      throws IOException {
    TableFiles listed = inputs.of(table);
    TableSnapshot snapshot = listed.snapshot();
    SourceFiles sources = SourceFiles.of(listed, opener);
    List<SniffedFile> files =
        snapshot != null
            ? SniffedFile.allIn(snapshot, sources.files(), engine.resources().mostMemory())
            : new TableSniffer(
                    table,
                    ExpectedNames.of(job, table),
                    new PublishedInputs(listed.files(), opener),
                    engine)
                .sniff(sources.files(), opener);

    ColumnAlignment alignment = new ColumnAlignment(files);
    if (alignment.names().isEmpty()) {
      throw TagjoinException.unfitData(
          "%s is empty: it does not even have a field. Fetch it again, or %s.",
          files.get(0).file().name(),
          SettingChange.ofNames(2).inPlaceOf("list the table's 'columns'"));
    }
    alignment.addNewColumns(table);
    NeedlessSettings.refuseWithoutWorkbook(table, files);
    NeedlessSettings.refuseWithoutExport(table, files);
    return new TableSniff(
        listed, files, sources.skipped(), alignment, ControlFile.of(table, inputs, opener));
  }

  public SniffedTable table(String name) {
    return tables.stream()
        .filter(table -> table.spec().name().equals(name))
        .findFirst()
        .orElseThrow();
  }

  /** The night that a job with {@code carry} runs for. */
  String night() {
    return plan.joins().stream()
        .map(JoinStep::carry)
        .filter(Objects::nonNull)
        .findFirst()
        .orElseThrow()
        .night();
  }

  String nameOf(ColumnSources.Source column) {
    return table(column.table()).columns().get(column.column()).name();
  }

  /** The warnings of all tables. Tables that read the same files give each warning once. */
  public List<Message> warnings() {
    Map<Message, Message> distinct = new LinkedHashMap<>();
    for (SniffedTable table : tables) {
      for (Message warning : table.warnings()) {
        distinct.putIfAbsent(warning, warning.about(table.spec().name()));
      }
    }
    return Stream.concat(
            distinct.values().stream(), open.stream().flatMap(rows -> rows.warning().stream()))
        .toList();
  }

  /** Covers all that ingest's result depends on, which leaves out joins, checks and the output. */
  public String fingerprint() {
    return Fingerprint.of(
        tables.stream()
            .map(
                table ->
                    List.of(
                        table.spec().name(),
                        table.reading(),
                        table.skipped(),
                        Stream.ofNullable(table.control()).toList()))
            .toList(),
        open.stream()
            .map(rows -> List.of(rows, night(), rows.checkColumns(plan).isPresent()))
            .toList());
  }
}
