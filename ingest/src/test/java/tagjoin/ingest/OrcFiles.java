package tagjoin.ingest;

import java.io.IOException;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.apache.orc.storage.ql.exec.vector.ColumnVector;
import org.apache.orc.storage.ql.exec.vector.VectorizedRowBatch;
import tagjoin.storage.Storage;

/** Writes ORC with its own library. */
final class OrcFiles {
  private OrcFiles() {}

  /** Puts one row's values at index 0 of the vectors. */
  interface RowFiller {
    void fill(ColumnVector[] columns, int row);
  }

  static void write(
      Path file,
      String schema,
      int rows,
      int rowsPerStripe,
      UnaryOperator<OrcFile.WriterOptions> options,
      RowFiller filler)
      throws IOException {
    TypeDescription type = TypeDescription.fromString(schema);
    Configuration conf = new Configuration(false);
    OrcFile.WriterOptions own =
        OrcFile.writerOptions(conf)
            .setSchema(type)
            .overwrite(true)
            .fileSystem(FileSystem.getLocal(conf).getRaw());
    try (Writer writer = OrcFile.createWriter(Storage.local(file), options.apply(own))) {
      VectorizedRowBatch batch = type.createRowBatch(1);
      for (int row = 0; row < rows; row++) {
        batch.reset();
        batch.size = 1;
        filler.fill(batch.cols, row);
        writer.addRowBatch(batch);
        if ((row + 1) % rowsPerStripe == 0) {
          writer.writeIntermediateFooter();
        }
      }
    }
  }
}
