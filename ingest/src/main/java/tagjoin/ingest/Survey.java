package tagjoin.ingest;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import tagjoin.core.job.JobSpec;
import tagjoin.core.job.TableSpec;
import tagjoin.core.message.Message;
import tagjoin.core.storage.Fingerprint;
import tagjoin.ingest.listing.Inputs;

/** Every table, as far as the heads of its files tell. No job has run to learn this. */
public record Survey(Inputs inputs, List<TableSurvey> tables) {
  public static Survey of(JobSpec job, Inputs inputs, Configuration conf) throws IOException {
    List<TableSurvey> tables = new ArrayList<>();
    for (TableSpec table : job.tables()) {
      tables.add(TableSurvey.of(job, table, inputs.of(table), conf));
    }
    return new Survey(inputs, tables);
  }

  public TableSurvey table(String name) {
    return tables.stream()
        .filter(table -> table.spec().name().equals(name))
        .findFirst()
        .orElseThrow();
  }

  public List<Message> warnings() {
    return tables.stream()
        .flatMap(table -> table.forms().stream())
        .flatMap(form -> form.warnings().stream())
        .distinct()
        .toList();
  }

  /** Covers all that ingest's result depends on, which leaves out joins, checks and the output. */
  public String fingerprint() {
    return Fingerprint.of(
        tables.stream()
            .map(
                table ->
                    List.of(
                        table.spec().name(),
                        table.spec().nulls(),
                        table.spec().csv(),
                        table.columns(),
                        table.forms()))
            .toList());
  }
}
