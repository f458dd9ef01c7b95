package tagjoin.ingest;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import tagjoin.core.job.SourceFormat;
import tagjoin.core.storage.Place;
import tagjoin.core.type.NameIndex;
import tagjoin.ingest.scan.FileSurvey;
import tagjoin.ingest.scan.TableFormat;
import tagjoin.ingest.source.SourceFile;

/** A file, and what its format has settled about it. */
record SurveyedFile(SourceFile file, SourceFormat format, FileSurvey survey) {
  static SurveyedFile of(SourceFile file, TableFormat.Context context) throws IOException {
    SourceFormat format = TableFormats.detect(file, context.settings(), context.opener());
    return new SurveyedFile(file, format, TableFormats.of(format).survey(file, context));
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
