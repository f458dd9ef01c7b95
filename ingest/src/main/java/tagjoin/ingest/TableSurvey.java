package tagjoin.ingest;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import tagjoin.core.job.FileFormat;
import tagjoin.core.job.JobSpec;
import tagjoin.core.job.TableSpec;
import tagjoin.core.message.Message;
import tagjoin.core.message.TagjoinException;
import tagjoin.core.message.Words;
import tagjoin.core.receipt.ReceiptFormat;
import tagjoin.core.result.IngestedTable.FileGroup;
import tagjoin.core.storage.Storage;
import tagjoin.core.type.Column;
import tagjoin.core.type.ColumnType;
import tagjoin.core.type.NameIndex;
import tagjoin.ingest.form.CsvForms;
import tagjoin.ingest.form.FileForm;
import tagjoin.ingest.form.Magic;
import tagjoin.ingest.form.ParquetForms;
import tagjoin.ingest.form.ReceiptForms;
import tagjoin.ingest.listing.InputFile;
import tagjoin.ingest.listing.TableFiles;

/**
 * One table, as far as the heads of its files tell.
 *
 * @param columns those of the first file, with the declared types
 */
public record TableSurvey(
    TableSpec spec, List<Column> columns, List<FileForm> forms, List<String> skipped) {
  private static final Pattern PARQUET_NAME =
      Pattern.compile("(?i).*\\.(parquet|parq|pq)", Pattern.DOTALL);

  static TableSurvey of(JobSpec job, TableSpec table, TableFiles files, Configuration conf)
      throws IOException {
    CsvForms csv = new CsvForms(job, table);
    List<FileForm> forms = new ArrayList<>();
    for (InputFile file : files.files()) {
      FileSystem fs = Storage.of(file.path(), conf);
      Optional<ReceiptFormat> receipt = ReceiptFormat.of(fs, file.path());
      if (receipt.isPresent()) {
        forms.add(ReceiptForms.settle(fs, file, receipt.get()));
      } else {
        forms.add(
            isParquet(table, fs, file)
                ? ParquetForms.settle(fs, file, table)
                : csv.settle(fs, file));
      }
    }
    TableSurvey survey =
        new TableSurvey(
            table, withDeclaredTypes(table, forms.get(0).columns()), forms, files.skipped());
    forms.forEach(survey::fieldsOf);
    return survey;
  }

  private static boolean isParquet(TableSpec table, FileSystem fs, InputFile file)
      throws IOException {
    return table.format() == null
        ? PARQUET_NAME.matcher(file.name()).matches() || Magic.isParquet(fs, file.path())
        : table.format() == FileFormat.PARQUET;
  }

  private static List<Column> withDeclaredTypes(TableSpec table, List<Column> found) {
    List<String> names = Column.names(found);
    NameIndex index = new NameIndex(names);
    List<Column> columns = new ArrayList<>(found);
    table
        .types()
        .forEach(
            (name, type) -> {
              List<Integer> at = index.find(name);
              if (at.size() != 1) {
                throw TagjoinException.wrongJob(
                    "%s: 'types' names '%s', which is not one column of '%s'. %s",
                    table.place(), name, table.name(), Words.didYouMean(name, names));
              }
              columns.set(at.get(0), new Column(names.get(at.get(0)), type));
            });
    return columns;
  }

  public long bytes() {
    return forms.stream().mapToLong(form -> form.file().bytes()).sum();
  }

  public List<FileGroup> groups() {
    Map<String, List<FileForm>> alike =
        forms.stream()
            .collect(
                Collectors.groupingBy(
                    FileForm::description, LinkedHashMap::new, Collectors.toList()));
    return alike.values().stream()
        .map(
            group ->
                new FileGroup(group.get(0).description(), group.size(), group.get(0).file().name()))
        .toList();
  }

  /**
   * For each of the table's columns, the field that holds it in one file. Columns line up by name.
   */
  List<Integer> fieldsOf(FileForm form) {
    FileForm first = forms.get(0);
    if (form.columns().equals(first.columns())) {
      return IntStream.range(0, columns.size()).mapToObj(i -> form.firstField() + i).toList();
    }
    List<String> names = Column.names(form.columns());
    NameIndex index = new NameIndex(names);
    Set<Integer> positions = new LinkedHashSet<>();
    List<String> lacking = new ArrayList<>();
    for (Column wanted : first.columns()) {
      List<Integer> at = index.find(wanted.name());
      if (at.size() != 1 || positions.contains(at.get(0))) {
        lacking.add(wanted.name());
        continue;
      }
      positions.add(at.get(0));
      ColumnType type = form.columns().get(at.get(0)).type();
      if (!type.equals(wanted.type())) {
        throw differs(
            form, Message.of("has '%s' as %s instead of %s", wanted.name(), type, wanted.type()));
      }
    }
    List<String> extra =
        IntStream.range(0, names.size())
            .filter(i -> !positions.contains(i))
            .mapToObj(names::get)
            .toList();
    if (!lacking.isEmpty() || !extra.isEmpty()) {
      Message lacks = Message.of("lacks %s", Message.values(lacking).text());
      Message adds = Message.of("adds %s", Message.values(extra));
      throw differs(
          form,
          extra.isEmpty()
              ? lacks
              : lacking.isEmpty() ? adds : Message.of("%s and %s", lacks, adds));
    }
    return positions.stream().map(position -> form.firstField() + position).toList();
  }

  private TagjoinException differs(FileForm form, Message how) {
    return TagjoinException.unfitData(
        "%s: Its columns differ from those of %s: it %s. Mend its header, or narrow the path of"
            + " table '%s'.",
        form.file().line(form.dataLine() - 1), forms.get(0).file().name(), how, spec.name());
  }
}
