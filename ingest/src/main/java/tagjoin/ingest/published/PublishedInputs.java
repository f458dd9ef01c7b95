package tagjoin.ingest.published;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.TagjoinException;
import tagjoin.formats.output.OutputNames;
import tagjoin.formats.receipt.Receipts;
import tagjoin.ingest.listing.InputFile;
import tagjoin.ingest.source.Opener;
import tagjoin.spec.FileFormat;
import tagjoin.storage.FormatVersion;
import tagjoin.storage.Storage;
import tagjoin.storage.StoredFile;

/**
 * Finds which of a table's files tagjoin itself published, and checks them against their output's
 * report: none may be missing, of another size, or read together with a file that the report does
 * not list. Their checksums are left to the tasks that read them.
 */
public final class PublishedInputs {
  private final Map<InputFile, PublishedFile> files = new HashMap<>();
  private final Map<InputFile, OutputReport.Parts> csvParts = new HashMap<>();

  public PublishedInputs(List<InputFile> inputs, Opener opener) throws IOException {
    Map<Path, List<InputFile>> byFolder =
        inputs.stream()
            .collect(groupingBy(file -> file.content().getParent(), LinkedHashMap::new, toList()));
    for (Map.Entry<Path, List<InputFile>> folder : byFolder.entrySet()) {
      if (folder.getValue().stream()
          .anyMatch(file -> OutputNames.isOfPartsOrReceipts(file.content().getName()))) {
        add(opener.fsOf(folder.getKey()), folder.getKey(), folder.getValue());
      }
    }
  }

  public Optional<PublishedFile> of(InputFile file) {
    return Optional.ofNullable(files.get(file));
  }

  /** How the file was written, if it is a part in CSV. */
  public Optional<OutputReport.Parts> asCsvPart(InputFile file) {
    return Optional.ofNullable(csvParts.get(file));
  }

  private void add(FileSystem fs, Path folder, List<InputFile> read) throws IOException {
    Path output = Receipts.outputOf(folder).orElse(folder);
    OutputReport report = reportIn(fs, output).orElse(null);
    if (report == null) {
      return;
    }
    Map<Path, StoredFile> unread = new LinkedHashMap<>();
    report.files().stream()
        .filter(file -> file.in(output).getParent().equals(folder))
        .forEach(file -> unread.put(file.in(output), file));
    List<InputFile> strays = new ArrayList<>();
    for (InputFile file : read) {
      StoredFile stored = unread.remove(file.content());
      if (stored == null) {
        strays.add(file);
        continue;
      }
      if (file.bytes() != stored.bytes()) {
        throw PublishedFile.changed(
            "%s has %s where its output's report gives %s"
                .formatted(
                    file.name(),
                    Phrases.count(file.bytes(), "byte"),
                    Phrases.number(stored.bytes())));
      }
      files.put(file, new PublishedFile(output, stored));
      OutputReport.Parts parts = report.output();
      if (output.equals(folder)
          && parts != null
          && parts.format().equals(FileFormat.CSV.toString())) {
        csvParts.put(file, parts);
      }
    }
    if (strays.size() == read.size()) {
      return;
    }
    if (!strays.isEmpty()) {
      throw TagjoinException.unfitData(
          "%s lies in an output whose report does not list it, so its rows may be there twice. Move"
              + " it out of the output.",
          strays.get(0).name());
    }
    for (Path path : unread.keySet()) {
      if (Storage.status(fs, path).isEmpty()) {
        throw PublishedFile.changed(Storage.show(path) + " is missing");
      }
    }
  }

  private static Optional<OutputReport> reportIn(FileSystem fs, Path output) throws IOException {
    Path file = Storage.child(output, OutputNames.REPORT);
    if (Storage.status(fs, file).isEmpty()) {
      return Optional.empty();
    }
    Optional<OutputReport> report =
        FormatVersion.read(file, Storage.readText(fs, file), OutputReport.class);
    // Another program may call a file _report.json, but hardly beside a page of that name.
    if (report.isEmpty() && fs.exists(Storage.child(output, OutputNames.PAGE))) {
      throw PublishedFile.changed(Storage.show(file) + " is damaged");
    }
    return report;
  }
}
