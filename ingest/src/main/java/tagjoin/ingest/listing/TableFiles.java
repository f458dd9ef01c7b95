package tagjoin.ingest.listing;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import tagjoin.catalog.SnapshotFile;
import tagjoin.catalog.TableSnapshot;
import tagjoin.storage.Storage;

/**
 * The files that a table's {@code path} means: in its order, and then in that of their names.
 *
 * @param skipped what a folder or glob held besides, each with the reason
 * @param ends for each entry of the path, how many files it and those before it gave
 * @param snapshot null unless the table is in Iceberg
 */
public record TableFiles(
    List<InputFile> files,
    List<String> skipped,
    List<Integer> ends,
    @Nullable TableSnapshot snapshot) {
  TableFiles(List<InputFile> files, List<String> skipped) {
    this(files, skipped, List.of(files.size()), null);
  }

  /**
   * The data files of an Iceberg table. If it has none, its metadata stands for them, as a file
   * without rows.
   */
  static TableFiles of(TableSnapshot snapshot, Configuration conf) throws IOException {
    InputFile.Identity none = new InputFile.Identity("");
    String stamp = snapshot.stamp();
    List<InputFile> files = new ArrayList<>();
    for (SnapshotFile file : snapshot.files()) {
      files.add(
          new InputFile(
              Storage.qualified(new Path(file.location()), conf),
              file.location(),
              file.bytes(),
              stamp,
              none,
              null,
              null,
              null,
              file));
    }
    if (files.isEmpty()) {
      files.add(
          new InputFile(
              Storage.qualified(new Path(snapshot.metadata()), conf),
              snapshot.table().toString(),
              0,
              stamp,
              none));
    }
    return new TableFiles(files, List.of(), List.of(files.size()), snapshot);
  }

  /** See {@link Inputs#versions}. An Iceberg table has one version, which is its snapshot. */
  public Map<String, String> versions() {
    Map<String, String> versions = new LinkedHashMap<>();
    if (snapshot != null) {
      versions.put(snapshot.table().toString(), snapshot.stamp());
    } else {
      files.forEach(file -> versions.put(file.name(), file.version()));
    }
    return versions;
  }

  /** The files that someone could write to. Those of an Iceberg table never change. */
  List<InputFile> changeable() {
    return snapshot == null ? files : List.of();
  }

  /** The files of each entry of the path. */
  public List<List<InputFile>> byEntry() {
    return IntStream.range(0, ends.size())
        .mapToObj(i -> files.subList(i == 0 ? 0 : ends.get(i - 1), ends.get(i)))
        .toList();
  }

  /** Appends the files of a later entry of the path. A file that both entries name is read once. */
  TableFiles plus(TableFiles later) throws IOException {
    Map<List<?>, InputFile> all = new LinkedHashMap<>();
    for (InputFile file : Stream.concat(files.stream(), later.files.stream()).toList()) {
      all.putIfAbsent(Arrays.asList(Storage.real(file.content()), file.within()), file);
    }
    Set<String> read = all.values().stream().map(InputFile::name).collect(Collectors.toSet());
    return new TableFiles(
        List.copyOf(all.values()),
        Stream.concat(skipped.stream(), later.skipped.stream())
            .distinct()
            .filter(note -> !read.contains(note.replaceFirst(" \\([^(]*$", "")))
            .toList(),
        Stream.concat(ends.stream(), Stream.of(all.size())).toList(),
        null);
  }
}
