package tagjoin.ingest.listing;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.GlobPattern;
import org.apache.hadoop.fs.Path;
import tagjoin.core.job.TableSpec;
import tagjoin.core.message.TagjoinException;
import tagjoin.core.message.Words;
import tagjoin.core.storage.Storage;

/**
 * Expands one table's file, folder or glob. Each name in the path is first tried as it is, so a
 * folder called "Q1 [final]" needs no escaping.
 */
final class Lister {
  private static final Pattern WILDCARD = Pattern.compile("[*?\\[{\\\\]");

  private final TableSpec table;
  private final FileSystem fs;
  private final Path root;
  private final Inputs.OwnFolders own;
  private final List<String> names;
  private final Map<Path, InputFile> files = new LinkedHashMap<>();
  private final List<String> skipped = new ArrayList<>();
  private final List<String> nearMisses = new ArrayList<>();

  Lister(TableSpec table, Configuration conf, Inputs.OwnFolders own) throws IOException {
    this.table = table;
    this.fs = Storage.of(table.path().root(conf), conf);
    this.root = fs.makeQualified(table.path().root(conf));
    this.own = own;
    this.names = table.path().names();
  }

  TableFiles list() throws IOException {
    Optional<FileStatus> start = Storage.status(fs, root);
    if (start.isPresent()) {
      visit(start.get(), table.path().prefix(), 0);
    }
    if (files.isEmpty()) {
      String next =
          !skipped.isEmpty()
              ? "Skipped: " + Words.some(skipped) + "."
              : nearMisses.isEmpty()
                  ? "Check the path, or wait for the drop."
                  : "Did you mean '" + nearMisses.get(0) + "'?";
      throw TagjoinException.wrongJob(
          "%s: Table '%s' has no file at %s. %s",
          table.place(), table.name(), Storage.show(table.path().resolve(fs.getConf())), next);
    }
    return new TableFiles(List.copyOf(files.values()), skipped);
  }

  /** {@code shown} is the name of {@code entry} for people, and {@code depth} names led to it. */
  private void visit(FileStatus entry, String shown, int depth) throws IOException {
    if (!entry.isDirectory()) {
      if (depth == names.size()) {
        add(entry, shown);
      }
    } else if (depth == names.size()) {
      for (FileStatus child : Storage.list(fs, entry.getPath())) {
        String name = join(shown, child.getPath().getName());
        if (child.isDirectory()) {
          skipped.add(name + " (a folder)");
        } else if (!skipsHidden(child, name, "")) {
          add(child, name);
        }
      }
    } else {
      descend(entry.getPath(), shown, depth);
    }
  }

  private void descend(Path folder, String shown, int depth) throws IOException {
    String wanted = names.get(depth);
    boolean wild = WILDCARD.matcher(wanted).find();
    Optional<FileStatus> literal = Storage.status(fs, Storage.child(folder, wanted));
    if (literal.isPresent()) {
      visit(literal.get(), join(shown, wanted), depth + 1);
      return;
    }
    List<FileStatus> entries = Storage.list(fs, folder);
    if (!wild) {
      Words.nearest(wanted, entries.stream().map(entry -> entry.getPath().getName()).toList())
          .ifPresent(near -> nearMisses.add(join(shown, near)));
      return;
    }
    GlobPattern glob = glob(wanted);
    for (FileStatus entry : entries) {
      String name = join(shown, entry.getPath().getName());
      if (!glob.matches(entry.getPath().getName()) || skipsHidden(entry, name, wanted)) {
        continue;
      }
      if (entry.isDirectory() && own.contains(entry.getPath())) {
        skipped.add(name + " (this job's output)");
      } else {
        visit(entry, name, depth + 1);
      }
    }
  }

  /** As in Hive and Spark, unless the pattern itself starts that way. */
  private boolean skipsHidden(FileStatus entry, String shown, String pattern) {
    String first = entry.getPath().getName().substring(0, 1);
    boolean hidden = "_.".contains(first) && !pattern.startsWith(first);
    if (hidden) {
      skipped.add(shown + " (starts with '" + first + "')");
    }
    return hidden;
  }

  private void add(FileStatus file, String shown) throws IOException {
    if (shown.endsWith("._COPYING_")) {
      throw TagjoinException.unfitData(
          "%s is still being copied. Run again when it has arrived.", shown);
    }
    if (Storage.isLocal(file.getPath()) && !Files.isRegularFile(Storage.asLocal(file.getPath()))) {
      throw TagjoinException.wrongJob(
          "%s is a pipe, a broken link, or a file whose name is not UTF-8. Put a plain file in its"
              + " place.",
          shown);
    }
    InputFile earlier =
        files.putIfAbsent(Storage.real(file.getPath()), InputFile.of(fs, file, shown));
    if (earlier != null) {
      skipped.add(shown + " (the same file as " + earlier.name() + ")");
    }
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
