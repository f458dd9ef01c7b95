package tagjoin.core.job;

import java.util.List;

/** A job file, checked and with its parameters filled in. */
public record JobSpec(
    String name, List<TableSpec> tables, String from, List<JoinSpec> joins, OutputSpec output) {
  public JobSpec {
    tables = List.copyOf(tables);
    joins = List.copyOf(joins);
  }
}
