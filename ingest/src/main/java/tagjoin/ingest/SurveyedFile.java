package tagjoin.ingest;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.function.IORunnable;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.Place;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.type.NameIndex;
import tagjoin.ingest.csv.CsvFormat;
import tagjoin.ingest.published.OutputReport;
import tagjoin.ingest.published.PublishedFile;
import tagjoin.ingest.published.PublishedInputs;
import tagjoin.ingest.scan.FileSurvey;
import tagjoin.ingest.scan.TableFormat;
import tagjoin.ingest.source.SourceFile;
import tagjoin.spec.FileFormat;

/** A file, and what its format has settled about it. */
record SurveyedFile(
    SourceFile file, FileFormat format, FileSurvey survey, @Nullable PublishedFile published) {
  static SurveyedFile of(SourceFile file, TableFormat.Context context, PublishedInputs outputs)
      throws IOException {
    PublishedFile published = outputs.of(file.input()).orElse(null);
    try {
      Optional<OutputReport.Parts> parts = outputs.asCsvPart(file.input());
      if (parts.isPresent()) {
        return new SurveyedFile(
            file, FileFormat.CSV, CsvFormat.surveyPart(file, parts.get(), context), published);
      }
      FileFormat format = TableFormats.detect(file, context.settings(), context.opener());
      return new SurveyedFile(
          file, format, TableFormats.of(format).survey(file, context), published);
    } catch (IOException | TagjoinException unreadable) {
      // If tagjoin wrote the file, the likely cause is that it has changed since.
      if (published != null) {
        published.check(
            context.opener().fsOf(file.input().content()), file.name(), IORunnable.noop());
      }
      throw unreadable;
    }
  }

  boolean has(FileSurvey.Trait trait) {
    return survey.traits().contains(trait);
  }

  /** Its own columns' names, and then those of its folders that are not among them. */
  List<String> names() {
    List<String> names =
        new ArrayList<>(survey.columns().stream().map(FileSurvey.FileColumn::name).toList());
    if (!file.partitions().isEmpty()) {
      NameIndex own = new NameIndex(List.copyOf(names));
      file.partitions().keySet().stream()
          .filter(name -> own.find(name).isEmpty())
          .forEach(names::add);
    }
    return names;
  }

  /** The line that has the names, or the file as a whole. */
  Place header() {
    return file.line(survey.extent().firstLine() - 1);
  }
}
