package tagjoin.ingest.form;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.FileSystem;
import tagjoin.core.job.TableSpec;
import tagjoin.core.job.Yaml;
import tagjoin.core.message.Causes;
import tagjoin.core.message.Message;
import tagjoin.core.message.TagjoinException;
import tagjoin.core.message.Words;
import tagjoin.core.parquet.ParquetReader;
import tagjoin.core.storage.Retries;
import tagjoin.core.type.Column;
import tagjoin.core.type.ColumnType;
import tagjoin.core.type.NameIndex;
import tagjoin.ingest.listing.InputFile;

/** Settles the form of a Parquet file from its footer. */
public final class ParquetForms {
  private ParquetForms() {}

  public static FileForm settle(FileSystem fs, InputFile file, TableSpec table) throws IOException {
    if (!table.columns().isEmpty()) {
      throw TagjoinException.wrongJob(
          "%s: %s is Parquet, which has its own names. Remove 'columns'.",
          table.place(), file.name());
    }
    if (file.bytes() == 0) {
      throw TagjoinException.unfitData("%s is empty. Fetch it again, or remove it.", file.name());
    }
    try (ParquetReader footer = new ParquetReader(fs, file.path(), 0, Long.MAX_VALUE)) {
      Optional<String> codec = footer.unknownCodec();
      if (codec.isPresent()) {
        throw TagjoinException.unfitData(
            "%s is compressed with %s, which cannot be read here. Write it with snappy, gzip or"
                + " zstd.",
            file.name(), codec.get());
      }
      List<String> names = HeaderNames.of(file.line(0), Column.names(footer.columns()));
      List<Column> columns =
          IntStream.range(0, names.size())
              .mapToObj(i -> new Column(names.get(i), footer.columns().get(i).type()))
              .toList();
      return new FileForm(
          file, null, columns, 0, 0, 1, "Parquet", plainBytes(file, table, columns));
    } catch (RuntimeException | IOException e) {
      throw damaged(file, e);
    }
  }

  /**
   * Warns of columns that have no logical type. Only those may be declared, and only as strings.
   */
  private static List<Message> plainBytes(InputFile file, TableSpec table, List<Column> columns) {
    NameIndex declared = new NameIndex(List.copyOf(table.types().keySet()));
    List<String> undeclared = new ArrayList<>();
    for (Column column : columns) {
      boolean bytes = column.type().kind() == ColumnType.Kind.BINARY;
      if (declared.find(column.name()).isEmpty()) {
        undeclared.addAll(bytes ? List.of(column.name()) : List.of());
      } else if (!bytes || !table.types().values().stream().allMatch(ColumnType::isText)) {
        throw TagjoinException.wrongJob(
            "%s: %s is Parquet, so 'types' can only declare a column of plain bytes to be a string."
                + " Remove '%s' from it.",
            table.place(), file.name(), column.name());
      }
    }
    return undeclared.isEmpty()
        ? List.of()
        : List.of(
            Message.of(
                "Table '%s' has plain bytes in %s, which are compared and written to CSV as"
                    + " hexadecimal. If they are text, give it types: {%s: string}.",
                table.name(), Words.some(undeclared), Yaml.scalar(undeclared.get(0))));
  }

  /**
   * parquet-java throws all kinds at a damaged file, so only what the file system throws is told
   * apart.
   */
  public static TagjoinException damaged(InputFile file, Exception e) throws IOException {
    if (Retries.isFinal(e)) {
      // Hadoop tries a task again only if its failure is not explained.
      throw new IOException(e);
    }
    return e instanceof TagjoinException explained
        ? explained
        : TagjoinException.unfitData(
                "%s is cut short, damaged or not Parquet (%s). Fetch it again.",
                file.name(), Message.value(Causes.describe(e)))
            .because(e);
  }
}
