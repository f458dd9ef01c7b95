package tagjoin.ingest.scan;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tagjoin.common.message.Phrases;
import tagjoin.data.text.Texts;
import tagjoin.spec.JobSpec;
import tagjoin.spec.JoinSpec;
import tagjoin.spec.Side;
import tagjoin.spec.TableSpec;

/**
 * The column names that a job uses and that could be a table's. The sniffer recognises the header
 * by them.
 */
public record ExpectedNames(Set<String> names) {
  public static ExpectedNames of(JobSpec job, TableSpec table) {
    List<String> used = new ArrayList<>(table.namedColumns().keySet());
    boolean onLeft = table.name().equals(job.from());
    for (JoinSpec join : job.joins()) {
      boolean onRight = join.table().equals(table.name());
      if (onLeft || onRight) {
        join.namedColumns(onRight ? Side.RIGHT : Side.LEFT).forEach(used::add);
      }
      onLeft |= onRight;
      join.listed()
          .filter(listed -> listed.table().equals(table.name()))
          .flatMap(listed -> Stream.concat(listed.left().stream(), listed.right().stream()))
          .forEach(key -> used.add(key.right().name()));
    }
    job.output().select().forEach(selection -> used.add(selection.column()));
    Stream<String> unqualified = used.stream().map(name -> name.substring(name.indexOf('.') + 1));
    return of(Stream.concat(used.stream(), unqualified));
  }

  public static ExpectedNames of(Stream<String> names) {
    return new ExpectedNames(names.map(Texts::caseless).collect(Collectors.toSet()));
  }

  public boolean has(String name) {
    return names.contains(Texts.caseless(name));
  }

  public long in(List<String> cells) {
    return cells.stream().filter(this::has).distinct().count();
  }

  /** Whether a name is only misspelt, rather than missing with its whole header. */
  public boolean nearlyIn(List<String> cells) {
    return names.stream()
        .anyMatch(name -> name.length() > 3 && Phrases.nearest(name, cells).isPresent());
  }
}
