package tagjoin.ingest;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tagjoin.common.json.Json;
import tagjoin.common.message.Message;
import tagjoin.data.type.Column;
import tagjoin.ingest.control.ControlFile;
import tagjoin.ingest.scan.FileScan;
import tagjoin.ingest.scan.FileSchema;
import tagjoin.ingest.scan.TableScan;
import tagjoin.plan.Plan;
import tagjoin.plan.result.IngestedTable.FileGroup;
import tagjoin.runtime.Resources;
import tagjoin.spec.TableSpec;

/**
 * One table's files and the way to read them, as inferred by sniffing.
 *
 * @param textBytes about how large its rows are as CSV
 * @param firstRows see {@link FileSchema#firstRows}
 */
public record SniffedTable(
    TableSpec spec,
    TableScan scan,
    List<FileScan> files,
    List<FileGroup> groups,
    long textBytes,
    List<String> skipped,
    @Nullable ControlFile control,
    List<String> firstRows,
    List<Message> warnings) {

  static SniffedTable of(
      TableSpec spec,
      List<SniffedFile> files,
      List<String> skipped,
      @Nullable ControlFile control,
      TableColumns columns,
      boolean takesAll,
      Plan plan,
      Resources resources,
      boolean mayReadInPlace) {
    Map<TableScan.Shape, Integer> shapes = new LinkedHashMap<>();
    List<FileScan> scans = new ArrayList<>();
    for (SniffedFile file : files) {
      TableScan.Shape shape =
          new TableScan.Shape(
              file.format(),
              Json.write(file.schema().layout()),
              columns.fieldsIn(file, resources.mostMemory()),
              file.has(FileSchema.Trait.EMPTY_STRINGS),
              !spec.settings().footerLines().isEmpty() && !file.has(FileSchema.Trait.NO_FOOTER));
      scans.add(
          new FileScan(
              file.file(),
              shapes.computeIfAbsent(shape, unseen -> shapes.size()),
              file.schema().range(),
              file.published()));
    }
    List<String> others = columns.otherNames();
    return new SniffedTable(
        spec,
        new TableScan(
            spec.settings(),
            columns.asRead(),
            columns.amounts(),
            others,
            takesAll,
            mayBeCompared(spec, files.size()),
            isDated(spec),
            plan.carriesBinary()
                && !columns.columns().stream().allMatch(column -> column.type().isText()),
            mayReadInPlace && files.stream().anyMatch(file -> file.format().isColumnar())
                ? new TableScan.InPlace(resources.bufferMemory())
                : null,
            plan.intervalsOf(spec.name()).orElse(null),
            plan.filterAtIngest(spec.name()),
            List.copyOf(shapes.keySet())),
        scans,
        groupsOf(files),
        files.stream().mapToLong(file -> file.schema().textBytes()).sum()
            * columns.columns().size()
            / (columns.columns().size() + others.size()),
        skipped,
        control,
        files.stream()
            .map(file -> file.schema().firstRows())
            .filter(rows -> !rows.isEmpty())
            .findFirst()
            .orElse(List.of()),
        Stream.concat(
                files.stream().flatMap(file -> file.schema().warnings().stream()),
                columns.warnings().stream())
            .toList());
  }

  /** Hashing each value takes time, so it is left out where no check would use it. */
  private static boolean mayBeCompared(TableSpec spec, int files) {
    boolean mayRepeat = isDated(spec) || (files > 1 && spec.unique() == null);
    return spec.checks().fresh() != null
        || (mayRepeat && spec.checks().allowsRepeatedFiles() == null);
  }

  private static boolean isDated(TableSpec spec) {
    return spec.template().contains("${");
  }

  private static List<FileGroup> groupsOf(List<SniffedFile> files) {
    Map<String, FileGroup> groups = new LinkedHashMap<>();
    for (SniffedFile file : files) {
      String layout = file.schema().description();
      groups.merge(
          layout,
          new FileGroup(layout, 1, file.file().name()),
          (first, one) -> new FileGroup(layout, first.files() + 1, first.first()));
    }
    return List.copyOf(groups.values());
  }

  public List<Column> columns() {
    return scan.rowColumns();
  }

  public long bytes() {
    return files.stream().mapToLong(file -> file.file().bytes()).sum();
  }

  /** Everything that determines the table's rows. Tables with equal values share one scan. */
  List<?> reading() {
    return List.of(scan, files);
  }
}
