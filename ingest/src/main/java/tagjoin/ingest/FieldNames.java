package tagjoin.ingest;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import tagjoin.common.message.FileLine;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.type.NameIndex;
import tagjoin.ingest.scan.FileSchema;
import tagjoin.spec.JobSpec;
import tagjoin.spec.JoinSpec;
import tagjoin.spec.Side;

/**
 * Refuses a name that could mean a struct's field or a table's column, as "customer.name" could
 * beside a table called customer.
 */
final class FieldNames {
  private FieldNames() {}

  /** {@code names} has the column names of each table. */
  static void refuseAmbiguous(
      JobSpec job, Map<String, List<String>> names, Function<String, List<SniffedFile>> filesOf) {
    Function<String, NameIndex> columnsOf =
        table -> new NameIndex(requireNonNull(names.get(table)));
    List<String> joined = new ArrayList<>(List.of(job.from()));
    Predicate<String> hasStructs =
        table -> filesOf.apply(table).stream().anyMatch(file -> file.has(FileSchema.Trait.STRUCTS));
    for (JoinSpec join : job.joins()) {
      join.namedColumns(Side.LEFT)
          .forEach(name -> refuse(name, join.place(), joined, hasStructs, columnsOf));
      joined.add(join.table());
    }
    job.output()
        .select()
        .forEach(
            selected -> refuse(selected.column(), selected.place(), joined, hasStructs, columnsOf));
  }

  private static void refuse(
      String name,
      FileLine place,
      List<String> tables,
      Predicate<String> hasStructs,
      Function<String, NameIndex> columnsOf) {
    int dot = name.indexOf('.');
    List<Integer> named = dot < 0 ? List.of() : new NameIndex(tables).find(name.substring(0, dot));
    if (named.isEmpty()
        || columnsOf.apply(tables.get(named.get(0))).find(name.substring(dot + 1)).isEmpty()) {
      return;
    }
    for (String table : tables) {
      if (hasStructs.test(table) && !columnsOf.apply(table).find(name).isEmpty()) {
        throw TagjoinException.wrongJob(
            "%s: '%s' is both a struct's field in table '%s' and a column of table '%s'. For the"
                + " field, write %s.%s. For the column, give that table another name.",
            place, name, table, tables.get(named.get(0)), table, name);
      }
    }
  }
}
