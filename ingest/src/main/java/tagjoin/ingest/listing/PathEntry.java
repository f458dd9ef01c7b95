package tagjoin.ingest.listing;

import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import tagjoin.common.message.TagjoinException;
import tagjoin.formats.output.OutputNames;
import tagjoin.formats.receipt.Receipts;
import tagjoin.spec.JobSpec;
import tagjoin.spec.Location;
import tagjoin.spec.TableSpec;
import tagjoin.storage.Storage;

/**
 * One entry of a table's {@code path}, whose wildcards may reach the job's own earlier outputs.
 * With the output {@code wh/${day}}:
 *
 * <pre>
 * wh/&#42;/part-*    asks for them, so they are read
 * &#42;&#42;/*.csv       finds them beside the drops by accident, so they are skipped
 * </pre>
 *
 * An entry that could mean either is refused.
 */
record PathEntry(
    JobSpec job,
    TableSpec table,
    Location path,
    Configuration conf,
    Inputs.OwnFolders own,
    Set<Path> controls) {
  /** Throws if there is no file and one is {@code needed}. */
  TableFiles list(FileVersions fileVersions, boolean needed) throws IOException {
    Lister lister = new Lister(table, path, conf, own, controls);
    TableFiles found = lister.list(fileVersions);
    Optional<InputFile> drop = lister.skippedAnOutput() ? firstDropIn(found) : Optional.empty();
    if (lister.skippedAnOutput() && (drop.isEmpty() || asksForOutputs())) {
      TableFiles all =
          new Lister(table, path, conf, own::isWrittenNow, controls).list(fileVersions);
      if (all.files().size() > found.files().size() && (drop.isPresent() || !asksForOutputs())) {
        throw inDoubt(all, found, drop);
      }
      found = all;
    }
    if (found.files().isEmpty() && needed) {
      throw lister.noFile();
    }
    return found;
  }

  /**
   * The first file that tagjoin did not publish. An output that was published before the job was
   * edited does not count as a drop either.
   */
  private Optional<InputFile> firstDropIn(TableFiles found) throws IOException {
    for (InputFile file : found.files()) {
      Path folder = file.content().getParent();
      if (!OutputNames.isPublished(
          Storage.of(folder, conf), Receipts.outputOf(folder).orElse(folder))) {
        return Optional.of(file);
      }
    }
    return Optional.empty();
  }

  /**
   * Whether the path names parts or receipts, or starts in the folder that holds each night's
   * output.
   */
  private boolean asksForOutputs() throws IOException {
    if (path.names().stream().anyMatch(OutputNames::isOfPartsOrReceipts)) {
      return true;
    }
    Path nights = job.output().path().resolve(conf);
    while (changesEachNight(nights.getName())) {
      nights = nights.getParent();
    }
    return Storage.isWithin(
        Storage.real(path.above(Location::isGlob).resolve(conf)), Storage.real(nights));
  }

  private boolean changesEachNight(String folder) {
    return !folder.isEmpty()
        && (Location.partitionOf(folder).isPresent()
            || job.params().values().stream()
                .anyMatch(value -> List.of(value.split("/", -1)).contains(folder)));
  }

  private TagjoinException inDoubt(TableFiles all, TableFiles others, Optional<InputFile> drop) {
    Set<InputFile> published = new LinkedHashSet<>(all.files());
    others.files().forEach(published::remove);
    return TagjoinException.wrongJob(
        "%s: The path %s of table '%s' finds %s, which this job published, and %s. If the job"
            + " should not read its own outputs, narrow the path. If it should, add a separate"
            + " entry to 'path' that ends in part-*.",
        table.place(),
        path.written(),
        table.name(),
        published.iterator().next().name(),
        drop.map(file -> "also " + file.name() + ", which it did not")
            .orElse("no file but tagjoin's outputs"));
  }
}
