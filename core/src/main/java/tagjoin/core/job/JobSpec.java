package tagjoin.core.job;

import java.util.List;
import java.util.stream.Stream;
import tagjoin.core.storage.Fingerprint;

/** A job file, checked and with its parameters filled in. */
public record JobSpec(
    String name, List<TableSpec> tables, String from, List<JoinSpec> joins, OutputSpec output) {
  public JobSpec {
    tables = List.copyOf(tables);
    joins = List.copyOf(joins);
  }

  /** The paths of the tables and the output. */
  public Stream<Location> paths() {
    return Stream.concat(tables.stream().map(TableSpec::path), Stream.of(output.path()));
  }

  /**
   * The same for every run of this job, whatever its parameters, and different for a job that reads
   * other paths.
   */
  public String series() {
    return Fingerprint.of(name, tables.stream().map(TableSpec::template).toList());
  }
}
