package tagjoin.ingest.listing;

import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tagjoin.storage.Storage;

/**
 * The files that a table's {@code path} means: in its order, and then in that of their names.
 *
 * @param skipped what a folder or glob held besides, each with the reason
 * @param ends for each entry of the path, how many files it and those before it gave
 */
public record TableFiles(List<InputFile> files, List<String> skipped, List<Integer> ends) {
  TableFiles(List<InputFile> files, List<String> skipped) {
    this(files, skipped, List.of(files.size()));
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
        Stream.concat(ends.stream(), Stream.of(all.size())).toList());
  }
}
