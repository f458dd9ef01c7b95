package tagjoin.formats.csv;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import tagjoin.common.message.Phrases;
import tagjoin.data.row.Block;
import tagjoin.data.row.NullValues;
import tagjoin.data.row.ResultWriter;
import tagjoin.data.row.Row;
import tagjoin.data.row.RowSink;
import tagjoin.data.row.RowTraits;
import tagjoin.data.row.TextRows;
import tagjoin.formats.codec.Codecs;
import tagjoin.formats.part.HiveStorage;
import tagjoin.formats.part.TextFormat;
import tagjoin.spec.PartSettings;

/** Writes an output's parts as CSV or TSV, and reads them back. */
public record CsvParts(PartSettings settings, List<String> header) implements TextFormat {
  /** A joined row may be longer than any limit on its tables' records. */
  public static final int LONGEST_RECORD = 1 << 30;

  public CsvParts {
    header = List.copyOf(header);
  }

  @Override
  public String extension() {
    return ".csv" + Codecs.extension(settings.compression());
  }

  @Override
  public ResultWriter create(OutputStream file, long memory) throws IOException {
    return startWriting(Codecs.compress(settings.compression(), file));
  }

  /** A writer that has written the header, if parts have one. */
  private CsvWriter startWriting(OutputStream out) throws IOException {
    CsvWriter writer = new CsvWriter(out, settings.delimiter(), settings.nullText());
    if (settings.header()) {
      writer.accept(Row.of(header));
    }
    return writer;
  }

  @Override
  public void read(FileSystem fs, Path part, RowSink rows) throws IOException {
    read(fs.open(part), rows);
  }

  /** Reads the rows of a part that is already open, and closes it. */
  public void read(InputStream file, RowSink rows) throws IOException {
    NullValues nulls =
        new NullValues(settings.nullText().isEmpty() ? List.of() : List.of(settings.nullText()));
    Row row = new Row();
    try (file;
        InputStream in = Codecs.decompress(settings.compression(), file)) {
      CsvReader reader = new CsvReader(in, Dialect.of(settings.delimiter()), LONGEST_RECORD);
      if (settings.header()
          && !(reader.next() && row.view(reader.fields(), 0).values().equals(header))) {
        throw new IOException("its header is wrong");
      }
      while (reader.next()) {
        if (reader.width() != header.size()) {
          String fields = Phrases.count(header.size(), "field");
          throw new IOException("line " + (reader.line() + 1) + " does not have " + fields);
        }
        rows.accept(nulls.clear(row.view(reader.fields(), 0)));
      }
    }
  }

  @Override
  public void concatenate(FileSystem fs, List<Path> parts, OutputStream file) throws IOException {
    ByteArrayOutputStream headerLine = new ByteArrayOutputStream();
    startWriting(headerLine).close();
    try (OutputStream out = Codecs.compress(settings.compression(), file)) {
      headerLine.writeTo(out);
      for (Path part : parts) {
        try (InputStream in = Codecs.decompress(settings.compression(), fs.open(part))) {
          in.skipNBytes(headerLine.size());
          IOUtils.copy(in, out, Block.TARGET_BYTES);
        }
      }
    }
  }

  /**
   * Binary cells come back as text. Empty strings and the null text both come back as null. Only
   * quotes tell them from a null, and the reader does not report quotes.
   */
  @Override
  public UnaryOperator<Row> asReadBack(RowTraits traits) {
    UnaryOperator<Row> nulls =
        traits.emptyStrings() || !settings.nullText().isEmpty()
            ? new NullValues(List.of("", settings.nullText()))::clear
            : UnaryOperator.identity();
    TextRows texts = new TextRows();
    return traits.binary() ? row -> nulls.apply(texts.of(row)) : nulls;
  }

  @Override
  public HiveStorage inHive() {
    return new CsvInHive(settings, header);
  }
}
