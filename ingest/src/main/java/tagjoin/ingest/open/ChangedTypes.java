package tagjoin.ingest.open;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.Message;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.row.Fields;
import tagjoin.data.row.Row;
import tagjoin.data.row.RowEditor;
import tagjoin.data.text.Notation;
import tagjoin.data.type.Column;
import tagjoin.data.type.ColumnType;
import tagjoin.data.value.MomentCodec;
import tagjoin.data.value.ValueCodec;

/**
 * Keeps the meaning of an open row's values when their column's type has changed. If a date waited
 * as 02/01/2026 under dd/MM/yyyy, and tonight's pattern is MM/dd/yyyy, it becomes 01/02/2026. A
 * value stays as it was written if that still means the same. A value that had no type is read
 * under tonight's.
 */
final class ChangedTypes {
  /** {@code plain} reads tonight's type without its notation. */
  private record Change(
      int position,
      Column column,
      @Nullable ValueCodec old,
      ValueCodec tonight,
      ValueCodec plain) {}

  private final List<Change> changes = new ArrayList<>();
  private final RowEditor editor = new RowEditor();
  private final Bytes text = new Bytes();
  private Optional<Message> problem = Optional.empty();

  /** {@code stored} has the type under which each of tonight's {@code columns} was written. */
  ChangedTypes(List<ColumnType> stored, List<Column> columns) {
    for (int i = 0; i < columns.size(); i++) {
      ColumnType old = stored.get(i);
      ColumnType type = columns.get(i).type();
      if (!type.isText() && !type.equals(old)) {
        changes.add(
            new Change(
                i,
                columns.get(i),
                old.isText() ? null : ValueCodec.of(old),
                ValueCodec.of(type),
                ValueCodec.of(type.in(null))));
      }
    }
  }

  /**
   * The row under tonight's types, which is valid until the next call. See {@link #problem} first.
   */
  Row convert(Row row) {
    editor.start(row);
    for (Change change : changes) {
      int start = Fields.skip(row.bytes(), row.start(), change.position());
      int end = Fields.endOf(row.bytes(), start);
      if (start < end) {
        String value = requireNonNull(Fields.value(row.bytes(), start, end));
        String converted = value.isEmpty() ? value : convert(change, value);
        if (converted == null) {
          problem =
              Optional.of(
                  Message.of(
                      "its %s in column '%s' does not fit tonight's type, %s",
                      Message.value(value), change.column().name(), change.column().type()));
          return row;
        }
        editor.replace(row, start, end).add(converted.getBytes(UTF_8));
      }
    }
    return editor.finish(row);
  }

  /** Says which value tonight's type cannot hold, if {@link #convert} has met one. */
  Optional<Message> problem() {
    return problem;
  }

  private @Nullable String convert(Change change, String value) {
    ValueCodec old = change.old();
    if (old == null) {
      return parses(change.tonight(), value) ? value : null;
    }
    if (!parses(old, value) || !parses(change.plain(), old.toString())) {
      return null;
    }
    String meaning = change.plain().toString();
    // A spelling counts only if it reads back as the same value.
    return spellings(change, value, meaning).stream()
        .filter(
            spelling ->
                parses(change.tonight(), spelling) && change.tonight().toString().equals(meaning))
        .findFirst()
        .orElse(null);
  }

  private static List<String> spellings(Change change, String written, String meaning) {
    ColumnType type = change.column().type();
    Notation notation = type.notation() == null ? Notation.PLAIN : type.notation();
    List<String> spellings =
        new ArrayList<>(List.of(written, notation.write(meaning), meaning + "Z"));
    if (notation.pattern() != null && change.plain() instanceof MomentCodec time) {
      Instant instant = Instant.ofEpochSecond(time.moment().second(), time.moment().nanoOfSecond());
      ZoneId zone = type.zone() == null ? ZoneOffset.UTC : ZoneId.of(type.zone());
      try {
        spellings.add(
            DateTimeFormatter.ofPattern(notation.pattern(), Locale.ENGLISH)
                .format(instant.atZone(zone)));
      } catch (DateTimeException cannotBeWritten) {
        // The other spellings may still fit, and the caller reports it if none does.
      }
    }
    return spellings;
  }

  private boolean parses(ValueCodec codec, String value) {
    text.replace(value);
    return codec.parse(text.array(), 0, text.length());
  }
}
