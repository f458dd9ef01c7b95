package tagjoin.ingest;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.commons.io.function.IORunnable;
import org.jspecify.annotations.Nullable;
import tagjoin.catalog.TableSnapshot;
import tagjoin.common.message.FileLine;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.type.NameIndex;
import tagjoin.ingest.csv.CsvFormat;
import tagjoin.ingest.iceberg.SnapshotSchemas;
import tagjoin.ingest.published.OutputReport;
import tagjoin.ingest.published.PublishedFile;
import tagjoin.ingest.published.PublishedInputs;
import tagjoin.ingest.scan.FileSchema;
import tagjoin.ingest.scan.Structs;
import tagjoin.ingest.scan.TableFormat;
import tagjoin.ingest.source.SourceFile;
import tagjoin.spec.FileFormat;

/** A file, with the format and the schema that sniffing found for it. */
record SniffedFile(
    SourceFile file, FileFormat format, FileSchema schema, @Nullable PublishedFile published) {
  static SniffedFile of(SourceFile file, TableFormat.Context context, PublishedInputs outputs)
      throws IOException {
    PublishedFile published = outputs.of(file.input()).orElse(null);
    try {
      Optional<OutputReport.Parts> parts = outputs.asCsvPart(file.input());
      if (parts.isPresent()) {
        return new SniffedFile(
            file, FileFormat.CSV, CsvFormat.sniffPart(file, parts.get(), context), published);
      }
      FileFormat format = TableFormats.detect(file, context.settings(), context.opener());
      return new SniffedFile(file, format, TableFormats.of(format).sniff(file, context), published);
    } catch (IOException | TagjoinException unreadable) {
      // If tagjoin wrote the file, the likely cause is that it has changed since.
      if (published != null) {
        published.check(
            context.opener().fsOf(file.input().content()), file.name(), IORunnable.noop());
      }
      throw unreadable;
    }
  }

  /** An Iceberg table's files are not opened, since its snapshot says all about them. */
  static List<SniffedFile> allIn(TableSnapshot snapshot, List<SourceFile> files, long memory) {
    SnapshotSchemas schemas = new SnapshotSchemas(snapshot, memory);
    return files.stream()
        .map(file -> new SniffedFile(file, FileFormat.ICEBERG, schemas.of(file), null))
        .toList();
  }

  /**
   * Takes out each column that one file has only as null, and another as a struct. The struct's
   * fields are then the table's columns, as if both records were in one file.
   */
  static List<SniffedFile> withoutNullStructs(List<SniffedFile> files) {
    Structs structs =
        new Structs(
            files.stream()
                .filter(file -> file.has(FileSchema.Trait.STRUCTS))
                .flatMap(file -> file.names().stream())
                .distinct()
                .toList());
    return files.stream()
        .map(file -> file.without(column -> column.mayBeAStruct() && structs.has(column.name())))
        .toList();
  }

  private SniffedFile without(Predicate<FileSchema.FileColumn> unwanted) {
    return new SniffedFile(
        file,
        format,
        schema.withColumns(schema.columns().stream().filter(unwanted.negate()).toList()),
        published);
  }

  boolean has(FileSchema.Trait trait) {
    return schema.traits().contains(trait);
  }

  /** The names of the file's columns, followed by those of the partition columns that it lacks. */
  List<String> names() {
    List<String> names =
        new ArrayList<>(schema.columns().stream().map(FileSchema.FileColumn::name).toList());
    if (!file.partitions().isEmpty()) {
      NameIndex own = new NameIndex(List.copyOf(names));
      file.partitions().keySet().stream()
          .filter(name -> own.find(name).isEmpty())
          .forEach(names::add);
    }
    return names;
  }

  /** The line that has the names, or the file as a whole. */
  FileLine header() {
    return file.line(schema.range().firstLine() - 1);
  }
}
