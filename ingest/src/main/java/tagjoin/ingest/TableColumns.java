package tagjoin.ingest;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tagjoin.common.message.Message;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.SettingChange;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.text.Notation;
import tagjoin.data.type.Column;
import tagjoin.data.type.ColumnType;
import tagjoin.data.type.NameIndex;
import tagjoin.data.type.Widening;
import tagjoin.ingest.amount.AmountColumn;
import tagjoin.ingest.scan.FileSchema;
import tagjoin.ingest.scan.FileSchema.FileColumn;
import tagjoin.ingest.scan.TableScan.Field;
import tagjoin.spec.Amount;
import tagjoin.spec.TableSpec;
import tagjoin.spec.Yaml;

/** Infers the types of a table's used columns, and refuses files that disagree about them. */
final class TableColumns {
  private final TableSpec table;
  private final ColumnAlignment alignment;
  private final int[] used;
  private final List<Column> columns = new ArrayList<>();
  private final List<AmountColumn> amounts;
  private final List<Message> warnings = new ArrayList<>();

  /** For each used column, its type so far and the file that gave it. */
  private final Map<Integer, Stored> stored = new HashMap<>();

  private record Stored(FileColumn column, SniffedFile file) {}

  TableColumns(TableSpec table, List<SniffedFile> files, ColumnAlignment alignment, BitSet used) {
    this.table = table;
    this.alignment = alignment;
    this.used = used.stream().toArray();
    Map<Integer, ColumnType> declared = new HashMap<>();
    NameIndex index = new NameIndex(alignment.names());
    table.settings().types().forEach((name, type) -> declared.put(index.find(name).get(0), type));
    refuseOtherColumns(
        files.stream().filter(file -> !file.has(FileSchema.Trait.OPTIONAL_COLUMNS)).toList());
    files.forEach(file -> addTypes(file, declared));
    // The text that an amount adds up is read in the amount's type and notation, unless it has its
    // own.
    Map<Integer, ColumnType> ofAmounts = new HashMap<>();
    for (Amount amount : table.settings().allAmounts()) {
      Stream.concat(amount.terms(), Stream.of(amount.name()))
          .forEach(name -> ofAmounts.putIfAbsent(index.find(name).get(0), amount.type()));
    }
    for (int column : this.used) {
      Stored found = stored.get(column);
      ColumnType type = found == null ? ColumnType.STRING : found.column().type();
      if (found == null || type.isText() || found.column().allNull()) {
        type = ofAmounts.getOrDefault(column, type);
      }
      columns.add(new Column(alignment.names().get(column), declared.getOrDefault(column, type)));
    }
    this.amounts =
        table.settings().allAmounts().stream()
            .map(amount -> AmountColumn.of(table, amount, columns))
            .toList();
    warnOfPlainBytes();
  }

  /** The columns of the table's rows. */
  List<Column> columns() {
    return AmountColumn.amongColumns(amounts, columns);
  }

  /** The same columns, with the types that their files are read as. */
  List<Column> asRead() {
    return columns;
  }

  List<AmountColumn> amounts() {
    return amounts;
  }

  /** Appends a column that no file has, and that is therefore null. */
  void addAbsent(Column column) {
    columns.add(column);
  }

  /** The names of the columns that the job does not use. */
  List<String> otherNames() {
    return IntStream.range(0, alignment.names().size())
        .filter(column -> Arrays.binarySearch(used, column) < 0)
        .mapToObj(alignment.names()::get)
        .toList();
  }

  List<Message> warnings() {
    return warnings;
  }

  private void refuseOtherColumns(List<SniffedFile> files) {
    List<String> all =
        Arrays.stream(used)
            .filter(column -> !alignment.isNew(column))
            .mapToObj(alignment.names()::get)
            .toList();
    if (files.isEmpty()) {
      return;
    }
    Set<String> first = usedIn(files.get(0));
    for (SniffedFile file : files) {
      Set<String> own = usedIn(file);
      List<String> lacks = first.stream().filter(name -> !own.contains(name)).toList();
      List<String> adds = own.stream().filter(name -> !first.contains(name)).toList();
      if (!own.equals(first)) {
        Message lacking =
            Message.of(
                "lacks %s%s",
                Message.values(lacks),
                adds.isEmpty() ? likelyRenamed(lacks, file, files.get(0)) : "");
        Message adding = Message.of("adds %s", Message.values(adds));
        Message both = Message.of("%s and %s", lacking, adding);
        throw differs(
            file, files.get(0), adds.isEmpty() ? lacking : lacks.isEmpty() ? adding : both);
      }
    }
    if (first.size() < all.size()) {
      throw TagjoinException.unfitData(
          "%s: It lacks %s, which the JSON Lines of table '%s' have. Leave that out of 'select', or"
              + " narrow the path.",
          files.get(0).header(),
          Message.values(all.stream().filter(name -> !first.contains(name)).toList()),
          table.name());
    }
  }

  /**
   * Suggests which of a file's columns is a missing one under a new name. The job does not use that
   * column, so the message would not otherwise mention it.
   */
  private static Message likelyRenamed(List<String> lacks, SniffedFile file, SniffedFile first) {
    NameIndex firstNames = new NameIndex(first.names());
    List<String> others =
        file.names().stream().filter(name -> firstNames.find(name).isEmpty()).toList();
    return (lacks.size() == 1 && others.size() == 1
            ? Optional.of(others.get(0))
            : MissingColumn.likelyNewName(lacks.get(0), others))
        .map(name -> Message.of(", and has %s, which may be a new name", Message.value(name)))
        .orElse(Message.of(""));
  }

  private Set<String> usedIn(SniffedFile file) {
    int[] positions = alignment.positionsIn(file);
    return Arrays.stream(used)
        .filter(column -> positions[column] != Field.ABSENT)
        .mapToObj(alignment.names()::get)
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  private void addTypes(SniffedFile file, Map<Integer, ColumnType> declared) {
    int[] positions = alignment.positionsIn(file);
    List<FileColumn> own = file.schema().columns();
    for (int column : used) {
      if (positions[column] == Field.ABSENT) {
        continue;
      }
      FileColumn found =
          positions[column] < own.size()
              ? own.get(positions[column])
              : FileColumn.string(alignment.names().get(column));
      if (declared.containsKey(column)) {
        refuseToRetype(file, found, declared.get(column));
      } else {
        stored.merge(column, new Stored(found, file), this::widen);
      }
    }
  }

  private void refuseToRetype(SniffedFile file, FileColumn column, ColumnType declared) {
    ColumnType type = column.type();
    if (!type.isText()
        && !column.allNull()
        && !(type.kind() == ColumnType.Kind.BINARY && declared.isText())
        && !onlyGivesAZone(type, declared)) {
      throw TagjoinException.wrongJob(
          "%s: %s has %s as %s. 'types' can only give a type to a string, a zone to a timestamp"
              + " without one, or declare plain bytes to be a string. Remove that column from"
              + " 'types'.",
          table.place(), file.file().name(), Message.name(column.name()), type);
    }
  }

  private static boolean onlyGivesAZone(ColumnType stored, ColumnType declared) {
    Notation notation = declared.notation();
    return (stored.kind() == ColumnType.Kind.TIMESTAMP || stored.kind() == ColumnType.Kind.INT96)
        && declared.zone() != null
        && notation != null
        && notation.pattern() == null;
  }

  private Stored widen(Stored earlier, Stored later) {
    ColumnType one = earlier.column().type();
    ColumnType other = later.column().type();
    if (later.column().allNull() || one.kind() == ColumnType.Kind.NESTED) {
      return earlier;
    }
    if (earlier.column().allNull() || other.kind() == ColumnType.Kind.NESTED) {
      return later;
    }
    ColumnType wide = Widening.of(one, other).orElse(null);
    String name = earlier.column().name();
    if (wide == null) {
      Message how = Message.of("has %s as %s instead of %s", Message.name(name), other, one);
      throw differs(later.file(), earlier.file(), how);
    }
    return wide.equals(one) ? earlier : new Stored(FileColumn.of(name, wide), later.file());
  }

  private TagjoinException differs(SniffedFile file, SniffedFile other, Message how) {
    return TagjoinException.unfitData(
        "%s: Its columns differ from those of %s: it %s. %s, or narrow the path of table '%s'.",
        file.header(),
        other.file().name(),
        how,
        file.file().partitions().keySet().equals(other.file().partitions().keySet())
            ? "Fix its header"
            : "Each NAME=VALUE folder below the path adds a column, so put both files at the same"
                + " depth",
        table.name());
  }

  private void warnOfPlainBytes() {
    List<String> bytes =
        columns.stream()
            .filter(column -> column.type().kind() == ColumnType.Kind.BINARY)
            .map(Column::name)
            .toList();
    if (!bytes.isEmpty()) {
      warnings.add(
          Message.of(
              "Table '%s' has plain bytes in %s, which are compared and written to CSV as"
                  + " hexadecimal. If they are text, %s.",
              table.name(),
              Phrases.some(bytes),
              SettingChange.ofTable("types", "{" + Yaml.scalar(bytes.get(0)) + ": string}")
                  .after("give it")));
    }
  }

  /** Where a file has each column. Throws if reading them would take more than {@code memory}. */
  List<Field> fieldsIn(SniffedFile file, long memory) {
    int[] positions = alignment.positionsIn(file);
    List<String> names = file.names();
    List<FileColumn> own = file.schema().columns();
    List<Field> fields = new ArrayList<>();
    long needed = 0;
    for (int i = 0; i < used.length; i++) {
      int position = positions[used[i]];
      if (position == Field.ABSENT || position >= own.size()) {
        String partition = position == Field.ABSENT ? null : names.get(position);
        fields.add(new Field(Field.ABSENT, ColumnType.STRING, partition));
        continue;
      }
      ColumnType type = own.get(position).type();
      boolean bytesAsText = type.kind() == ColumnType.Kind.BINARY && columns.get(i).type().isText();
      fields.add(new Field(position, bytesAsText ? ColumnType.STRING : type, null));
      needed += own.get(position).memory();
    }
    fields.addAll(
        Collections.nCopies(
            columns.size() - used.length, new Field(Field.ABSENT, ColumnType.STRING, null)));
    if (needed > memory) {
      throw TagjoinException.wrongJob(
          "%s has a row group that takes about %s in the %s that the job reads, and a task has %s."
              + " Nothing was run. Name fewer columns in 'select', write smaller row groups, or"
              + " raise the heap: JAVA_OPTS=-Xmx…, or on YARN mapreduce.map.memory.mb and"
              + " mapreduce.reduce.memory.mb.",
          file.file().name(),
          Phrases.size(needed),
          Phrases.count(used.length, "column"),
          Phrases.size(memory));
    }
    return fields;
  }
}
