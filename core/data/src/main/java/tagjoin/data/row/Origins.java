package tagjoin.data.row;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tagjoin.common.message.FileLine;

/**
 * Turns a row's origin into a file, a line and an age. An origin packs the number of the split that
 * one task read (23 bits) and a line within that split (40 bits). So a task need not know how many
 * lines came before its split.
 *
 * <p>A row's age is the days that it has waited under {@code carry}. The open rows that came from
 * one file and have one age count as one more split, after tonight's. A row that takes an open
 * row's place inherits its age, and keeps its own file and line. For that, the splits are numbered
 * once more for each of {@code ages}: with 10 splits and the ages 1 and 3, the number 24 means
 * split 4 at the age 3.
 *
 * @param ages the distinct ages of the open rows that the run brought
 */
public record Origins(List<String> files, List<SplitStart> chunks, List<Integer> ages) {
  /** The most splits that an origin can number, beside its sign bit and its line. */
  public static final int MAX_SPLITS = 1 << 23;

  private static final int LINE_BITS = 40;
  private static final long LINE_MASK = (1L << LINE_BITS) - 1;

  /**
   * The file of a split, as an index into {@link Origins#files}, and the number of its first line.
   *
   * @param age 0 for tonight's files
   */
  public record SplitStart(int file, long line, int age) {
    public SplitStart(int file, long line) {
      this(file, line, 0);
    }
  }

  public Origins {
    files = List.copyOf(files);
    chunks = List.copyOf(chunks);
    ages = List.copyOf(ages);
  }

  public Origins(List<String> files, List<SplitStart> chunks) {
    this(files, chunks, List.of());
  }

  /**
   * Adds a split, after all others, for each of {@code openFiles}, whose rows have the age beside
   * it.
   */
  public Origins plusOpenRows(List<String> openFiles, List<Integer> agesOfFiles) {
    Stream<SplitStart> open =
        IntStream.range(0, openFiles.size())
            .mapToObj(i -> new SplitStart(files.size() + i, 0, agesOfFiles.get(i)));
    return new Origins(
        Stream.concat(files.stream(), openFiles.stream()).toList(),
        Stream.concat(chunks.stream(), open).toList(),
        Stream.concat(ages.stream(), agesOfFiles.stream()).distinct().sorted().toList());
  }

  /** How many split numbers its origins need. */
  public long splitNumbers() {
    return chunks.size() * (1L + ages.size());
  }

  /** Origins sort in the order of the input. {@code line} counts from 0. */
  public static long of(int split, long line) {
    return ((long) split << LINE_BITS) | line;
  }

  /** The number of an origin's split. All rows with one such number share their file and age. */
  public static int splitNumber(long origin) {
    return (int) (origin >>> LINE_BITS);
  }

  /**
   * Rotates the split's number into the low bits, which makes nearly every origin a small number.
   */
  public static long compact(long origin) {
    return Long.rotateRight(origin, LINE_BITS);
  }

  public static long fromCompact(long compact) {
    return Long.rotateLeft(compact, LINE_BITS);
  }

  public int fileOf(long origin) {
    return splitOf(origin).file();
  }

  public long lineOf(long origin) {
    return splitOf(origin).line() + (origin & LINE_MASK);
  }

  public FileLine placeOf(long origin) {
    return new FileLine(files.get(fileOf(origin)), lineOf(origin));
  }

  /** Whether the row comes from an earlier night's open rows, and not from tonight's files. */
  public boolean isBrought(long origin) {
    return !ages.isEmpty() && splitOf(origin).age() > 0;
  }

  public int ageOf(long origin) {
    if (ages.isEmpty()) {
      return 0;
    }
    int round = splitNumber(origin) / chunks.size();
    return round == 0 ? splitOf(origin).age() : ages.get(round - 1);
  }

  /** The origin of the same row once it has inherited {@code age}, if that is more than its own. */
  public long atLeastAsOldAs(int age, long origin) {
    return age <= ageOf(origin)
        ? origin
        : asRead(origin) + of(chunks.size() * (1 + ages.indexOf(age)), 0);
  }

  /** The origin that the row had before it inherited an age. */
  public long asRead(long origin) {
    int split = splitNumber(origin);
    return split < chunks.size() ? origin : of(split % chunks.size(), origin & LINE_MASK);
  }

  private SplitStart splitOf(long origin) {
    return chunks.get(splitNumber(asRead(origin)));
  }
}
