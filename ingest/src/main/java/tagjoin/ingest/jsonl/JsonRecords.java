package tagjoin.ingest.jsonl;

import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.Message;
import tagjoin.common.message.SettingChange;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.row.Fields;
import tagjoin.data.row.Row;
import tagjoin.data.row.RowSink;
import tagjoin.data.type.Column;
import tagjoin.data.type.ColumnType;
import tagjoin.data.type.NameIndex;
import tagjoin.formats.csv.CsvReader;
import tagjoin.ingest.scan.FileSplit;
import tagjoin.ingest.scan.RecordRouter;
import tagjoin.ingest.scan.Structs;
import tagjoin.ingest.text.TextRecord;
import tagjoin.ingest.text.TextSplitReader;
import tagjoin.plan.result.IngestedTable.Reject;
import tagjoin.plan.result.RecordMessage;
import tagjoin.spec.Yaml;

/**
 * Puts each line's fields in the table's columns. A field is found by its name, since lines may
 * differ.
 */
final class JsonRecords implements TextSplitReader.Records {
  private static final int UNKNOWN = -1;
  private static final int MOST_WARNINGS = 5;

  private final FileSplit split;
  private final RecordRouter router;
  private final List<Column> columns;
  private final NameIndex names;
  private final List<String> allNames;
  private final Structs structs;
  private final Structs usedStructs;
  private final Set<String> neverOpened;
  private final RowSink wholeRecords;
  private final Map<String, Integer> positions = new HashMap<>();
  private final Set<String> warnedOf = new HashSet<>();
  private final Bytes fields = new Bytes();
  private final Row row = new Row();

  JsonRecords(FileSplit split, RecordRouter router, List<String> neverOpened) {
    this.neverOpened = Set.copyOf(neverOpened);
    this.split = split;
    this.router = router;
    this.columns = router.scan().columns();
    this.allNames =
        Stream.concat(Column.names(columns).stream(), router.scan().otherColumns().stream())
            .toList();
    this.names = new NameIndex(allNames);

    this.structs = new Structs(allNames);
    this.usedStructs = new Structs(Column.names(columns));
    this.wholeRecords = router.wholeRecords(allNames);
  }

  @Override
  public void take(CsvReader reader, long origin, RecordRouter.Written written) throws IOException {
    int most = router.scan().settings().csv().maxColumns();
    JsonLine line = JsonLine.parse(reader, most, this::isOpened);
    if (line.fault() != null || line.fields().size() > most) {
      Message problem =
          line.fault() != null
              ? Message.of("the line %s", line.fault())
              : Message.of("the line has more fields than max_columns");
      router.reject(
          line.fault() != null ? "bad_json" : "too_many_fields",
          origin,
          written,
          () -> new Reject(origin, problem, null));
      return;
    }
    JsonLine.@Nullable Field[] values = new JsonLine.Field[columns.size()];
    for (JsonLine.Field field : line.fields()) {
      int position = positionOf(field.name());
      if (position == UNKNOWN && isNoLoss(field)) {
        continue;
      }
      if (position == UNKNOWN ? !mayDrop(field, origin) : comesFromAFolder(position)) {
        router.reject("new_field", origin, written, () -> explainNewField(field.name(), origin));
        return;
      }
      if (position == UNKNOWN || position >= columns.size()) {
        continue;
      }
      Column column = columns.get(position);
      if (values[position] != null) {
        Message twice = Message.of("the line has %s twice", Message.name(column.name()));
        router.reject("bad_json", origin, written, () -> new Reject(origin, twice, null));
        return;
      }
      if (field.kind() == JsonLine.Kind.NESTED && column.type().kind() != ColumnType.Kind.NESTED) {
        rejectNested(field, column.name(), origin, written);
        return;
      }
      values[position] = field;
    }
    if (router.hasUnusedColumns()) {
      noteWholeRecord(line);
    }
    fields.clear();
    for (int i = 0; i < values.length; i++) {
      Fields.add(fields, textOf(values[i], columns.get(i).type()));
    }
    router.accept(row.view(fields, origin), written);
  }

  /**
   * Whether an object's fields are columns. The object may be a column too, if the job lists both
   * or another file has a plain value there. It then stays whole only if the job uses the whole, or
   * none of the fields.
   */
  private boolean isOpened(String name) {
    if (!structs.has(name) || neverOpened.contains(name)) {
      return false;
    }
    int position = positionOf(name);
    return position == UNKNOWN
        || (position >= columns.size()
            && (usedStructs.has(name) || !router.scan().settings().columns().isEmpty()));
  }

  private void rejectNested(
      JsonLine.Field field, String column, long origin, RecordRouter.Written written)
      throws IOException {
    Message problem = Message.of("the value of '%s' is nested", column);
    List<String> leaves =
        field.leaves(router.scan().settings().csv().maxColumns()).stream()
            .map(JsonLine.Field::name)
            .toList();
    Message advice =
        leaves.equals(List.of(field.name()))
            ? null
            : Message.of(
                "If it is a struct that is null in the first lines, from which the columns were"
                    + " inferred, %s.",
                columnsSetting(
                        allNames.stream()
                            .flatMap(
                                name -> name.equals(column) ? leaves.stream() : Stream.of(name)))
                    .inPlaceOf("list all of the table's fields under its 'columns'"));
    router.rejectValue(column, written, new Reject(origin, problem, advice));
  }

  private static SettingChange columnsSetting(Stream<String> columns) {
    return SettingChange.ofTable(
        "columns", Message.ofValues(Yaml.list(columns.distinct().toList())));
  }

  private Reject explainNewField(String name, long origin) {
    SettingChange fix = columnsSetting(Stream.concat(allNames.stream(), Stream.of(name)));
    return new Reject(
        origin,
        Message.of(
            "the field %s is not in the first lines, from which the columns were inferred",
            Message.value(name)),
        Message.of("%s.", fix.inPlaceOf("List all of the table's fields under its 'columns'")));
  }

  private void noteWholeRecord(JsonLine line) throws IOException {
    @Nullable String[] values = new String[allNames.size()];
    for (JsonLine.Field field : line.fields()) {
      int position = positionOf(field.name());
      if (position != UNKNOWN) {
        values[position] = field.text();
      }
    }
    wholeRecords.accept(Row.of(Arrays.asList(values)));
  }

  /**
   * Whether a field that is no column is a struct that is null, or lies in one of which the job
   * uses nothing.
   */
  private boolean isNoLoss(JsonLine.Field field) {
    return (field.text() == null && structs.has(field.name()))
        || (structs.surround(field.name()) && !usedStructs.surround(field.name()));
  }

  private boolean comesFromAFolder(int position) {
    return position < columns.size() && router.shape().fields().get(position).partition() != null;
  }

  @Override
  public void atEnd(List<TextRecord> last, boolean firstFollowsBlank) throws IOException {
    if (router.scan().settings().footer() == null) {
      Optional<Message> advice = JsonTrailer.in(last, router.scan().settings().csv().maxColumns());
      if (advice.isPresent()) {
        long origin = split.origin(last.get(last.size() - 1).line());
        router.footer().undeclared(new RecordMessage(origin, advice.get()));
      }
    }
  }

  private int positionOf(String name) {
    Integer known = positions.get(name);
    if (known == null) {
      List<Integer> found = names.find(name);
      if (found.size() != 1) {
        return UNKNOWN;
      }
      known = found.get(0);
      positions.put(name, known);
    }
    return known;
  }

  /**
   * Whether an unknown field may be dropped with a warning. It may if the job lists its columns. A
   * job that takes all columns would lose data, so there the line is rejected.
   */
  private boolean mayDrop(JsonLine.Field field, long origin) {
    if (router.scan().takesAll() && router.scan().settings().columns().isEmpty()) {
      return false;
    }
    if (warnedOf.size() <= MOST_WARNINGS && warnedOf.add(field.name())) {
      router.warn(
          origin,
          warnedOf.size() > MOST_WARNINGS
              ? Message.of("From here on, still more fields were left out.")
              : Message.of(
                  "The field %s is not among the table's columns, and was left out.",
                  Message.value(field.name())));
    }
    return true;
  }

  /**
   * A field's text. A JSON number always has a decimal point, so it is rewritten in the column's
   * declared notation.
   */
  private static @Nullable String textOf(JsonLine.@Nullable Field field, ColumnType type) {
    if (field == null || field.text() == null || field.kind() == JsonLine.Kind.NESTED) {
      return null;
    }
    return field.kind() == JsonLine.Kind.NUMBER && type.notation() != null
        ? type.notation().write(field.text())
        : field.text();
  }
}
