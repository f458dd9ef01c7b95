package tagjoin.ingest.source;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.TagjoinException;
import tagjoin.ingest.listing.Globs;
import tagjoin.ingest.listing.InputFile;
import tagjoin.ingest.listing.Partitions;
import tagjoin.ingest.listing.TableFiles;
import tagjoin.spec.Location;

/** A table's files, with each zip archive among them opened like a folder. */
public record SourceFiles(List<SourceFile> files, List<String> skipped) {
  /** What macOS and Hadoop put beside the files. These are skipped without being reported. */
  private static final Pattern MARKERS =
      Pattern.compile("(?s)(.*/)?(__MACOSX/.*|\\.DS_Store|_SUCCESS|\\.[^/]*\\.crc)");

  public static SourceFiles of(TableFiles listed, Opener opener) throws IOException {
    SourceFiles all = new SourceFiles(new ArrayList<>(), new ArrayList<>(listed.skipped()));
    Set<List<?>> seen = new HashSet<>();
    for (InputFile file : listed.files()) {
      if (listed.snapshot() == null && isArchive(SourceFile.of(file), opener)) {
        all.entriesOf(file, opener.archive(file)).stream()
            .filter(entry -> seen.add(Arrays.asList(file.path(), entry.entry())))
            .forEach(all.files::add);
      } else if (file.within() != null) {
        throw TagjoinException.unfitData(
            "%s is not a zip archive, but the path names a file inside it. Fetch it again, or"
                + " correct the path.",
            file.name());
      } else {
        all.files.add(SourceFile.of(file));
      }
    }
    return all;
  }

  /**
   * Whether the file is a zip to open like a folder. A workbook is a zip too, but is not opened so.
   */
  private static boolean isArchive(SourceFile file, Opener opener) throws IOException {
    if (!MagicBytes.isZip(opener.start(file))) {
      return false;
    }
    Archive archive = opener.archive(file.input());
    if (archive.has("mimetype") && archive.has("content.xml")) {
      throw TagjoinException.unfitData(
          "%s is an OpenDocument file such as .ods. Save it as .xlsx or CSV.", file.name());
    }
    // A damaged workbook may have lost that part, and its others must not be read as CSV files.
    return !archive.has("[Content_Types].xml") && !file.hasExtension("xlsx", "xlsm");
  }

  private List<SourceFile> entriesOf(InputFile file, Archive archive) {
    List<Archive.Entry> entries =
        archive.files().stream().filter(entry -> !MARKERS.matcher(entry.path()).matches()).toList();
    String top = commonFolder(entries);
    List<SourceFile> read = new ArrayList<>();
    for (Archive.Entry entry : entries) {
      String name = file.name() + "!" + entry.path();
      Optional<Globs.Match> below = below(file.within(), top, entry.path());
      Optional<String> reason = below.flatMap(SourceFiles::reasonToSkip);
      if (reason.isPresent()) {
        skipped.add(name + " (" + reason.get() + ")");
      } else if (below.isPresent()) {
        Map<String, String> partitions = new LinkedHashMap<>(SourceFile.of(file).partitions());
        partitions.putAll(Partitions.of(entry.path(), namesIn(String.valueOf(file.within()))));
        read.add(new SourceFile(file, entry.position(), name, entry.bytes(), partitions));
      }
    }
    if (read.isEmpty()) {
      List<String> paths = entries.stream().map(Archive.Entry::path).toList();
      throw TagjoinException.unfitData(
          "%s has no file%s. It holds %s. %s",
          file.name(),
          file.within() == null ? " to read" : " at " + file.within(),
          paths.isEmpty() ? "nothing" : Phrases.some(paths),
          paths.isEmpty()
              ? "Fetch it again."
              : "Name the files to read, as in %s/%s."
                  .formatted(file.name(), paths.get(paths.size() - 1)));
    }
    return read;
  }

  /**
   * The folder that all entries lie in, with its slash. Zipping a folder puts its name before every
   * file's.
   */
  private static String commonFolder(List<Archive.Entry> entries) {
    String prefix =
        StringUtils.getCommonPrefix(
            entries.stream().map(Archive.Entry::path).toArray(String[]::new));
    return prefix.substring(0, prefix.lastIndexOf('/') + 1);
  }

  /** A path may name the archive's one top folder, or leave it out. */
  private static Optional<Globs.Match> below(@Nullable String within, String top, String path) {
    List<String> inTop = namesIn(path.substring(top.length()));
    return within == null
        ? Globs.match(List.of(), inTop)
        : Stream.of(inTop, namesIn(path))
            .flatMap(names -> Globs.match(namesIn(within), names).stream())
            .min(Comparator.comparing(match -> match.below().size()));
  }

  private static List<String> namesIn(String path) {
    return List.of(path.split("/", -1));
  }

  /** Why an entry is skipped, if it is. The rules are the same as for a folder on disk. */
  private static Optional<String> reasonToSkip(Globs.Match match) {
    List<String> names = match.below();
    if (match.hidden() || names.stream().anyMatch(name -> Globs.hides("", name))) {
      return Optional.of("hidden");
    }
    return names.stream()
            .limit(Math.max(0, names.size() - 1))
            .allMatch(folder -> Location.partitionOf(folder).isPresent())
        ? Optional.empty()
        : Optional.of("in a folder");
  }
}
