package tagjoin.ingest;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import tagjoin.common.json.Fingerprint;
import tagjoin.common.message.Message;
import tagjoin.common.message.SettingChange;
import tagjoin.common.message.TagjoinException;
import tagjoin.ingest.listing.InputFile;
import tagjoin.ingest.listing.Inputs;
import tagjoin.ingest.listing.TableFiles;
import tagjoin.ingest.published.PublishedInputs;
import tagjoin.ingest.scan.ExpectedNames;
import tagjoin.ingest.scan.TableFormat;
import tagjoin.ingest.source.Opener;
import tagjoin.ingest.source.SourceFile;
import tagjoin.ingest.source.SourceFiles;
import tagjoin.plan.Plan;
import tagjoin.plan.UsedColumns;
import tagjoin.plan.column.UnknownColumn;
import tagjoin.runtime.Engine;
import tagjoin.spec.JobSpec;
import tagjoin.spec.TableSpec;

/** Every table, as far as the heads of its files tell. No job has run to learn this. */
public record SniffedInputs(Inputs inputs, List<SniffedTable> tables, Plan plan) {
  private record Heads(List<SniffedFile> files, List<String> skipped, ColumnAlignment lineUp) {
    /** An archive stands for the files in it. */
    List<List<String>> namesByEntry(TableFiles listed) {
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
    Map<String, Heads> heads = new HashMap<>();
    try (Opener opener = new Opener(engine.conf(), engine.scratch())) {
      for (TableSpec table : job.tables()) {
        Heads own =
            headsOf(
                table,
                inputs.of(table),
                new TableFormat.Context(
                    table.settings(),
                    table.place(),
                    ExpectedNames.of(job, table),
                    opener,
                    engine.resources().taskMemory()));
        NeedlessSettings.refuseWithoutWorkbook(table, own.files());
        NeedlessSettings.refuseWithoutExport(table, own.files());
        heads.put(table.name(), own);
      }
    }
    try {
      return of(job, inputs, engine, heads);
    } catch (UnknownColumn unknown) {
      throw MissingColumn.explain(
          unknown.search(), table -> requireNonNull(heads.get(table)).files().get(0).header());
    }
  }

  private static SniffedInputs of(
      JobSpec job, Inputs inputs, Engine engine, Map<String, Heads> heads) {
    Map<String, List<String>> names = new HashMap<>();
    heads.forEach((table, own) -> names.put(table, own.lineUp().names()));
    UsedColumns used = UsedColumns.of(job, names);
    Function<String, Heads> headsOf = table -> requireNonNull(heads.get(table));
    Map<String, TableColumns> columns = new HashMap<>();
    Map<String, List<List<String>>> files = new HashMap<>();
    for (TableSpec table : job.tables()) {
      Heads own = headsOf.apply(table.name());
      columns.put(table.name(), new TableColumns(table, own.files(), own.lineUp(), used.of(table)));
      files.put(table.name(), own.namesByEntry(inputs.of(table)));
    }
    Plan plan =
        Plan.of(
            job,
            table -> requireNonNull(columns.get(table)).columns(),
            table -> requireNonNull(files.get(table)));
    List<SniffedTable> tables = new ArrayList<>();
    for (TableSpec table : job.tables()) {
      Heads own = headsOf.apply(table.name());
      tables.add(
          SniffedTable.of(
              table,
              own.files(),
              own.skipped(),
              requireNonNull(columns.get(table.name())),
              used.takesAll(table),
              plan,
              engine.resources().mostMemory()));
    }
    SniffedInputs sniffed = new SniffedInputs(inputs, tables, plan);
    StoredNumbers.refuseKeysWithMarks(sniffed, table -> headsOf.apply(table).files());
    WriterClocks.refuseAgainstMoments(sniffed, table -> headsOf.apply(table).files());
    return sniffed;
  }

  private static Heads headsOf(TableSpec table, TableFiles listed, TableFormat.Context context)
      throws IOException {
    try {
      return headsOf(listed, context);
    } catch (TagjoinException fault) {
      throw fault.about(table.name());
    }
  }

  private static Heads headsOf(TableFiles listed, TableFormat.Context context) throws IOException {
    PublishedInputs outputs = new PublishedInputs(listed.files(), context.opener());
    SourceFiles sources = SourceFiles.of(listed, context.opener());
    List<SniffedFile> files = new ArrayList<>();
    for (SourceFile file : sources.files()) {
      files.add(SniffedFile.of(file, context, outputs));
    }
    ColumnAlignment lineUp = new ColumnAlignment(files);
    if (lineUp.names().isEmpty()) {
      throw TagjoinException.unfitData(
          "%s is empty: it does not even have a field. Fetch it again, or %s.",
          files.get(0).file().name(),
          SettingChange.ofNames(2).inPlaceOf("list the table's 'columns'"));
    }
    return new Heads(files, sources.skipped(), lineUp);
  }

  public SniffedTable table(String name) {
    return tables.stream()
        .filter(table -> table.spec().name().equals(name))
        .findFirst()
        .orElseThrow();
  }

  /** Tables that read the same files have the same to say. */
  public List<Message> warnings() {
    Map<Message, Message> distinct = new LinkedHashMap<>();
    for (SniffedTable table : tables) {
      table
          .warnings()
          .forEach(warning -> distinct.putIfAbsent(warning, warning.about(table.spec().name())));
    }
    return List.copyOf(distinct.values());
  }

  /** Covers all that ingest's result depends on, which leaves out joins, checks and the output. */
  public String fingerprint() {
    return Fingerprint.of(
        tables.stream()
            .map(table -> List.of(table.spec().name(), table.reading(), table.skipped()))
            .toList());
  }
}
