package tagjoin.ingest.form;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tagjoin.core.job.JobSpec;
import tagjoin.core.job.JoinSpec;
import tagjoin.core.job.KeySpec;
import tagjoin.core.job.TableSpec;
import tagjoin.core.key.Texts;
import tagjoin.core.message.Words;

/**
 * The column names that a job uses and that could be a table's. They show which record is the
 * header.
 */
record Mentions(Set<String> names) {
  static Mentions of(JobSpec job, TableSpec table) {
    List<String> used = new ArrayList<>(table.types().keySet());
    boolean onLeft = table.name().equals(job.from());
    for (JoinSpec join : job.joins()) {
      boolean onRight = join.table().equals(table.name());
      for (KeySpec key : join.on()) {
        if (onLeft || onRight) {
          used.add(onRight ? key.right().name() : key.left().name());
        }
      }
      onLeft |= onRight;
    }
    job.output().select().forEach(selection -> used.add(selection.column()));
    Stream<String> unqualified = used.stream().map(name -> name.substring(name.indexOf('.') + 1));
    return new Mentions(
        Stream.concat(used.stream(), unqualified).map(Texts::caseless).collect(Collectors.toSet()));
  }

  boolean has(String name) {
    return names.contains(Texts.caseless(name));
  }

  long in(HeadRecord record) {
    return record.cells().stream().filter(this::has).distinct().count();
  }

  /** Whether a name is only misspelt, rather than missing with its whole header. */
  boolean nearlyIn(HeadRecord record) {
    return names.stream()
        .anyMatch(name -> name.length() > 3 && Words.nearest(name, record.cells()).isPresent());
  }
}
