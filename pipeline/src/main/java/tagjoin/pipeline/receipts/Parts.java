package tagjoin.pipeline.receipts;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.apache.hadoop.fs.Path;
import tagjoin.data.row.RowSink;
import tagjoin.data.type.Column;
import tagjoin.formats.output.PartFormats;
import tagjoin.formats.part.PartFormat;
import tagjoin.pipeline.commit.RunFiles;
import tagjoin.plan.JoinStep;
import tagjoin.spec.FileFormat;
import tagjoin.spec.PartSettings;

/** The parts of an output that has just been published, as one table. */
public record Parts(JoinStep last, RunFiles run) implements Listing {
  @Override
  public List<String> header() {
    return Column.names(last.columns());
  }

  @Override
  public long rows() {
    return run.report().outputRows();
  }

  @Override
  public void read(RowSink sink) throws IOException {
    for (Path part : files()) {
      format().read(run.partsFs(), part, sink);
    }
  }

  /**
   * Whether the parts already have this format. If so, an exported CSV file keeps the job's own
   * delimiter and header setting.
   */
  public boolean areIn(FileFormat format) {
    PartSettings own = requireNonNull(last.parts());
    return format == FileFormat.TSV
        ? own.format() == FileFormat.CSV && own.delimiter() == format.delimiter()
        : own.format() == format;
  }

  /** Writes them as one file of their own format, and closes it. */
  public void copyTo(OutputStream file) throws IOException {
    format().concatenate(run.partsFs(), files(), file);
  }

  private PartFormat format() {
    return PartFormats.of(requireNonNull(last.parts()), last.columns(), run.fs().getConf());
  }

  private List<Path> files() {
    return run.parts().stream().map(file -> file.in(run.partsFolder())).toList();
  }
}
