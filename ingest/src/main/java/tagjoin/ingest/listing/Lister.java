package tagjoin.ingest.listing;

import static tagjoin.ingest.listing.Globs.ANY_FOLDERS;
import static tagjoin.ingest.listing.Globs.before;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.GlobPattern;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.AccessControlException;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.ErrorCode;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.TagjoinException;
import tagjoin.formats.output.OutputNames;
import tagjoin.formats.receipt.ReceiptFormat;
import tagjoin.spec.Location;
import tagjoin.spec.TableSpec;
import tagjoin.storage.Storage;

/**
 * Expands one file, folder or glob. Each name in the path is first tried as it is, so a folder
 * called "Q1 [final]" needs no escaping. Anything that cannot be listed is an error, so that no
 * file is silently left out.
 */
final class Lister {

  private static final Pattern HADOOP_MARKER = Pattern.compile("_SUCCESS|\\..*\\.crc");

  /** What programs call a file until all of it has arrived. */
  private static final Pattern UNFINISHED =
      Pattern.compile("\\.(_COPYING_|filepart|crdownload|partial|part)$");

  private static final Pattern INTO_ARCHIVE = Pattern.compile("(?i)(.+\\.zip)!(.+)");

  private final TableSpec table;
  private final Location location;
  private final FileSystem fs;
  private final Path root;
  private final Inputs.OwnFolders own;
  private final Set<Path> controls;
  private final TransactionalTables transactionalTables;
  private final Map<Path, FileVersions.Listed> files = new LinkedHashMap<>();
  private final Map<Path, String> skipped = new LinkedHashMap<>();
  private final List<String> nearMisses = new ArrayList<>();
  private final Set<Path> read = new HashSet<>();
  private @Nullable Path firstListed;
  private boolean skippedAnOutput;

  /**
   * The folders that {@code **} has entered, so that links between them are not followed for ever.
   */
  private final Set<List<?>> crossed = new HashSet<>();

  /**
   * {@code controls} are the job's control files, which may lie among the data and are none of it.
   */
  Lister(
      TableSpec table,
      Location location,
      Configuration conf,
      Inputs.OwnFolders own,
      Set<Path> controls)
      throws IOException {
    this.controls = controls;
    this.location = location;
    this.table = table;
    this.fs = Storage.of(location.root(conf), conf);
    this.root = fs.makeQualified(location.root(conf));
    this.own = own;
    this.transactionalTables = new TransactionalTables(table, fs);
  }

  TableFiles list(FileVersions fileVersions) throws IOException {
    start();
    // With **, one match of the pattern may skip a folder that another match reads.
    skipped.keySet().removeAll(read);

    Set<Path> folders = new LinkedHashSet<>();
    files.forEach(
        (real, file) ->
            folders.addAll(List.of(file.status().getPath().getParent(), real.getParent())));
    for (Path folder : folders) {
      transactionalTables.refuse(folder);
    }
    return new TableFiles(fileVersions.of(fs, files.values()), List.copyOf(skipped.values()));
  }

  /**
   * Starts the walk. An object store may deny access above a prefix, so there the walk starts at
   * the deepest folder without a wildcard. On a local disk it starts at the root, to see every
   * link.
   */
  private void start() throws IOException {
    List<String> names = location.names();
    int fixed =
        Storage.isLocal(root)
            ? 0
            : (int)
                location.outsideArchive().names().stream()
                    .takeWhile(name -> !Location.isGlob(name) && names.contains(name))
                    .count();
    for (int depth = fixed; depth >= 0; depth--) {
      String below = String.join("/", names.subList(0, depth));
      try {
        Optional<FileStatus> found =
            Storage.status(fs, depth == 0 ? root : Storage.child(root, below));
        if (found.isPresent()) {
          visit(found.get(), location.prefix() + below, names.subList(depth, names.size()));
          return;
        }
      } catch (AccessDeniedException | AccessControlException denied) {
        // Above the path, the search is only for a name to suggest.
        if (depth == fixed) {
          throw denied;
        }
        return;
      }
    }
  }

  /** Whether {@link #list} passed over one of the job's outputs. */
  boolean skippedAnOutput() {
    return skippedAnOutput;
  }

  /** Says why {@link #list} found nothing. */
  TagjoinException noFile() throws IOException {
    if (firstListed != null) {
      transactionalTables.refuse(Storage.real(firstListed));
    }
    String next =
        !skipped.isEmpty()
            ? "Skipped: " + Phrases.some(skipped.values()) + "."
            : nearMisses.isEmpty()
                ? "Check the path, or wait for the files to arrive."
                : "Did you mean '" + nearMisses.get(0) + "'?";
    return TagjoinException.wrongJob(
            "%s: Table '%s' has no file at %s. %s",
            table.place(), table.name(), Storage.show(location.resolve(fs.getConf())), next)
        .coded(ErrorCode.MISSING_INPUT);
  }

  /**
   * Visits an entry. {@code shown} is its name in messages, and {@code rest} is the pattern below
   * it.
   */
  private void visit(FileStatus entry, String shown, List<String> rest) throws IOException {
    if (entry.isDirectory()) {
      if (rest.isEmpty()) {
        addFilesIn(entry.getPath(), shown);
      } else {
        descend(entry.getPath(), shown, rest);
      }
    } else if (rest.isEmpty() || isZip(entry.getPath().getName())) {
      add(entry, shown, rest);
    } else if (Storage.isLink(entry.getPath()) && find(entry.getPath(), shown).isEmpty()) {
      skip(entry.getPath(), shown, "a broken link");
    }
  }

  private void addFilesIn(Path folder, String shown) throws IOException {
    read.add(folder);
    for (FileStatus child : entriesWithParts(folder)) {
      String name = join(shown, child.getPath().getName());
      if (child.isDirectory() && Location.partitionOf(child.getPath().getName()).isEmpty()) {
        skipUnlessMarker(child, name, "a folder");
      } else if (!skipsHidden(child, name, "")) {
        visitFound(child, name, List.of());
      }
    }
  }

  private void descend(Path folder, String shown, List<String> names) throws IOException {
    String wanted = names.get(0);
    List<String> rest = names.subList(1, names.size());
    Path child = Storage.child(folder, wanted);
    Optional<FileStatus> literal = find(child, join(shown, wanted));
    Matcher archive = INTO_ARCHIVE.matcher(wanted);
    if (literal.isPresent()) {
      visit(literal.get(), join(shown, wanted), rest);
    } else if (Storage.isLink(child)) {
      skip(child, join(shown, wanted), "a broken link");
    } else if (archive.matches()) {
      descend(folder, shown, before(before(rest, archive.group(2)), archive.group(1)));
    } else if (wanted.contains(ANY_FOLDERS)) {
      cross(folder, shown, wanted, rest);
    } else if (Location.isGlob(wanted)) {
      visitMatches(folder, shown, wanted, rest);
    } else if (OutputNames.FIRST_PARTS.contains(wanted)) {
      entriesWithParts(folder);
    } else if (nearMisses.isEmpty()) {
      Phrases.nearest(
              wanted, Storage.list(fs, folder).stream().map(e -> e.getPath().getName()).toList())
          // Another day's drop is no misspelling of this one's.
          .filter(near -> !near.replaceAll("\\d", "0").equals(wanted.replaceAll("\\d", "0")))
          .ifPresent(near -> nearMisses.add(join(shown, near)));
    }
  }

  /**
   * Expands **, which matches zero or more folders. Within a name, as in a**.csv, it matches text
   * too.
   */
  private void cross(Path folder, String shown, String wanted, List<String> rest)
      throws IOException {
    if (!crossed.add(List.of(Storage.real(folder), wanted, rest))) {
      return;
    }
    String[] around = wanted.split("\\*{2,}", 2);
    boolean alone = around[0].isEmpty() && around[1].isEmpty();
    descend(
        folder, shown, alone && !rest.isEmpty() ? rest : before(rest, around[0] + "*" + around[1]));
    visitMatches(folder, shown, around[0] + "*", before(rest, ANY_FOLDERS + around[1]));
  }

  private void visitMatches(Path folder, String shown, String pattern, List<String> rest)
      throws IOException {
    GlobPattern glob = glob(pattern);
    boolean wantsParts = rest.isEmpty() && OutputNames.FIRST_PARTS.stream().anyMatch(glob::matches);
    for (FileStatus entry : wantsParts ? entriesWithParts(folder) : entriesOf(folder)) {
      String name = join(shown, entry.getPath().getName());
      boolean leadsNowhere =
          !rest.isEmpty()
              && !entry.isDirectory()
              && !isZip(pattern)
              && !Storage.isLink(entry.getPath());
      if (leadsNowhere
          || !glob.matches(entry.getPath().getName())
          || skipsHidden(entry, name, pattern)) {
        continue;
      }
      visitFound(entry, name, rest);
    }
  }

  /** Visits an entry that a wildcard or a folder listing found, and that the path does not name. */
  private void visitFound(FileStatus entry, String name, List<String> rest) throws IOException {
    if (entry.isDirectory() && own.contains(entry.getPath())) {
      skip(entry.getPath(), name, "this job's output");
      skippedAnOutput = true;
    } else if ((!crossed.isEmpty() || Location.partitionOf(entry.getPath().getName()).isPresent())
        && leadsBackUp(entry.getPath())) {
      skip(entry.getPath(), name, "a link to a folder above it");
    } else if (!controls.contains(entry.getPath())) {
      visit(entry, name, rest);
    }
  }

  private static boolean isZip(String name) {
    return name.toLowerCase(Locale.ROOT).endsWith(".zip");
  }

  private static boolean leadsBackUp(Path entry) throws IOException {
    return Storage.isLink(entry)
        && Storage.isWithin(Storage.real(entry.getParent()), Storage.real(entry));
  }

  private void skip(Path entry, String shown, String reason) {
    skipped.put(entry, shown + " (" + reason + ")");
  }

  /**
   * Reports an entry as skipped, unless it is a marker or a report that Hadoop or tagjoin leaves
   * beside data files. Those hold no rows.
   */
  private void skipUnlessMarker(FileStatus entry, String shown, String reason) throws IOException {
    boolean marker = entry.isFile() && HADOOP_MARKER.matcher(entry.getPath().getName()).matches();
    if (!marker && !OutputNames.isBesideParts(fs, entry)) {
      skip(entry.getPath(), shown, reason);
    }
  }

  private List<FileStatus> entriesOf(Path folder) throws IOException {
    firstListed = firstListed == null ? folder : firstListed;
    return Storage.listExisting(fs, folder);
  }

  /**
   * Lists a folder, and throws if it is a published output without parts. Such an output yields no
   * file, so nothing would check it against its report.
   */
  private List<FileStatus> entriesWithParts(Path folder) throws IOException {
    List<FileStatus> entries = entriesOf(folder);
    List<String> names = entries.stream().map(entry -> entry.getPath().getName()).toList();
    if (OutputNames.isOutputWithoutParts(names)) {
      throw TagjoinException.unfitData(
          "%s is an output whose parts are missing, so table '%s' would lack their rows. Restore"
              + " them, publish it again with --replace, or remove the folder.",
          Storage.show(folder), table.name());
    }
    return entries;
  }

  /** What is at {@code path}, with links followed. */
  private Optional<FileStatus> find(Path path, String shown) throws IOException {
    try {
      return Storage.status(fs, path);
    } catch (FileSystemException e) {
      if (Storage.isLinkLoop(path)) {
        throw TagjoinException.wrongJob(
            "%s: %s is a symbolic link that forms a loop. Point it at a file or folder.",
            table.place(), shown);
      }
      throw e;
    }
  }

  /**
   * Skips a hidden entry, and returns whether it did. Receipts are read, though their names hide
   * them from other programs.
   */
  private boolean skipsHidden(FileStatus entry, String shown, String pattern) throws IOException {
    String first = entry.getPath().getName().substring(0, 1);
    boolean hidden =
        Globs.hides(pattern, entry.getPath().getName())
            && (entry.isDirectory() || ReceiptFormat.of(fs, entry.getPath()).isEmpty());
    if (hidden) {
      skipUnlessMarker(entry, shown, "starts with '" + first + "'");
    }
    return hidden;
  }

  /** {@code within} are the names that lead on into an archive. */
  private void add(FileStatus file, String shown, List<String> within) throws IOException {
    Matcher unfinished = UNFINISHED.matcher(shown);
    if (unfinished.find()
        && !(unfinished.group().equals(".part") && location.written().endsWith(".part"))) {
      throw TagjoinException.unfitData(
              "%s is still being copied. Run again when it has arrived.", shown)
          .coded(ErrorCode.INCOMPLETE_INPUT);
    }
    if (Storage.isLocal(file.getPath()) && !isPlainFile(file.getPath(), shown)) {
      throw TagjoinException.wrongJob(
          "%s is a pipe or device, a broken link, or a file whose name is not UTF-8. Put a plain"
              + " file in its place; a pipe is read only if the path names it.",
          shown);
    }
    FileVersions.Listed earlier =
        files.putIfAbsent(
            Storage.real(file.getPath()),
            new FileVersions.Listed(
                file,
                shown,
                within.isEmpty() ? null : String.join("/", within),
                Partitions.of(shown, location.names())));
    if (earlier != null && !earlier.name().equals(shown)) {
      skip(file.getPath(), shown, "the same file as " + earlier.name());
    }
  }

  private boolean isPlainFile(Path file, String shown) throws IOException {
    return find(file, shown).isPresent()
        && Files.readAttributes(Storage.asLocal(file), BasicFileAttributes.class).isRegularFile();
  }

  private GlobPattern glob(String pattern) {
    try {
      return new GlobPattern(pattern);
    } catch (RuntimeException invalid) {
      throw TagjoinException.wrongJob(
          "%s: No file is called '%s', and as a glob it has an unclosed bracket or brace.",
          table.place(), pattern);
    }
  }

  private static String join(String folder, String name) {
    return folder.isEmpty() || folder.endsWith("/") ? folder + name : folder + "/" + name;
  }
}
