package tagjoin.ingest.source;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.fs.GlobPattern;
import org.jspecify.annotations.Nullable;
import tagjoin.core.job.Location;
import tagjoin.core.message.TagjoinException;
import tagjoin.core.message.Words;
import tagjoin.ingest.listing.InputFile;
import tagjoin.ingest.listing.Partitions;
import tagjoin.ingest.listing.TableFiles;

/** A table's files, with each zip archive among them opened like a folder. */
public record SourceFiles(List<SourceFile> files, List<String> skipped) {
  /** What macOS and Hadoop put beside the files. Skipping it is no news. */
  private static final Pattern NO_NEWS =
      Pattern.compile("(?s)(.*/)?(__MACOSX/.*|\\.DS_Store|_SUCCESS|\\.[^/]*\\.crc)");

  public static SourceFiles of(TableFiles listed, Opener opener) throws IOException {
    SourceFiles all = new SourceFiles(new ArrayList<>(), new ArrayList<>(listed.skipped()));
    Set<List<?>> seen = new HashSet<>();
    for (InputFile file : listed.files()) {
      if (isArchive(SourceFile.of(file), opener)) {
        all.entriesOf(file, opener.archive(file)).stream()
            .filter(entry -> seen.add(Arrays.asList(file.path(), entry.entry())))
            .forEach(all.files::add);
      } else if (file.within() != null) {
        throw TagjoinException.unfitData(
            "%s is no zip archive, but the path leads into it. Fetch it again, or correct the"
                + " path.",
            file.name());
      } else {
        all.files.add(SourceFile.of(file));
      }
    }
    return all;
  }

  /** A workbook is a zip too. */
  private static boolean isArchive(SourceFile file, Opener opener) throws IOException {
    if (!Magic.isZip(opener.start(file))) {
      return false;
    }
    Archive archive = opener.archive(file.input());
    if (archive.has("mimetype") && archive.has("content.xml")) {
      throw TagjoinException.unfitData(
          "%s is an OpenDocument file such as .ods. Save it as .xlsx or CSV.", file.name());
    }
    return !archive.has("[Content_Types].xml");
  }

  private List<SourceFile> entriesOf(InputFile file, Archive archive) {
    List<Archive.Entry> entries =
        archive.files().stream().filter(entry -> !NO_NEWS.matcher(entry.path()).matches()).toList();
    String top = commonFolder(entries);
    List<SourceFile> read = new ArrayList<>();
    for (Archive.Entry entry : entries) {
      String name = file.name() + "!" + entry.path();
      Optional<String> below = below(file.within(), top, entry.path());
      Optional<String> reason = below.flatMap(SourceFiles::reasonToSkip);
      if (reason.isPresent()) {
        skipped.add(name + " (" + reason.get() + ")");
      } else if (below.isPresent()) {
        Map<String, String> partitions = new LinkedHashMap<>(SourceFile.of(file).partitions());
        partitions.putAll(
            Partitions.of(entry.path(), List.of(String.valueOf(file.within()).split("/", -1))));
        read.add(new SourceFile(file, entry.position(), name, entry.bytes(), partitions));
      }
    }
    if (read.isEmpty()) {
      throw TagjoinException.unfitData(
          "%s has no file%s. It holds %s. Fetch it again, or name a file in it, as in"
              + " drop.zip/orders.csv.",
          file.name(),
          file.within() == null ? " to read" : " at " + file.within(),
          entries.isEmpty()
              ? "nothing"
              : Words.some(entries.stream().map(Archive.Entry::path).toList()));
    }
    return read;
  }

  /** Zipping a folder puts its name before every file's. This gives that, with its slash. */
  private static String commonFolder(List<Archive.Entry> entries) {
    String prefix =
        StringUtils.getCommonPrefix(
            entries.stream().map(Archive.Entry::path).toArray(String[]::new));
    return prefix.substring(0, prefix.lastIndexOf('/') + 1);
  }

  /**
   * What is left of an entry's path after the file or folder that {@code within} matches, if it
   * does.
   */
  private static Optional<String> below(@Nullable String within, String top, String path) {
    if (within == null) {
      return Optional.of(path.substring(top.length()));
    }
    // Hadoop's star would cross folders.
    int depth = within.contains("**") ? Integer.MAX_VALUE : within.split("/", -1).length;
    for (String whole : List.of(path, path.substring(top.length()))) {
      List<String> names = List.of(whole.split("/", -1));
      String start = String.join("/", names.subList(0, Math.min(depth, names.size())));
      if (start.equals(within)
          || (Location.isGlob(within)
              && new GlobPattern(within.replace("**/", "*")).matches(start))) {
        return Optional.of(whole.substring(Math.min(whole.length(), start.length() + 1)));
      }
    }
    return Optional.empty();
  }

  /** The rules of a folder on disk. */
  private static Optional<String> reasonToSkip(String path) {
    List<String> names = List.of(path.split("/", -1));
    if (names.stream().anyMatch(name -> name.startsWith("_") || name.startsWith("."))) {
      return Optional.of("hidden");
    }
    return names.subList(0, names.size() - 1).stream()
            .allMatch(folder -> Location.partitionOf(folder).isPresent())
        ? Optional.empty()
        : Optional.of("in a folder");
  }
}
