package tagjoin.bench;

import static java.util.stream.Collectors.joining;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.LongFunction;
import java.util.stream.Stream;

/**
 * Writes one workload's {@code left.csv} and {@code right.csv}, the same on every run. Arguments:
 * the workload, the folder, and the scale, at which 1 is ten million left rows.
 *
 * <p>The right's keys are unique and shuffled, and the last 2% are never referred to. Of the
 * left's, 2% are unknown and 1% empty. About 2% of all rows have a quoted field with a comma.
 */
public final class Workloads {
  private static final List<String> NAMES =
      List.of(
          "SMITH ALLEN WARD JONES MARTIN BLAKE CLARK SCOTT KING TURNER ADAMS JAMES FORD MILLER"
              .split(" ", -1));
  private static final List<String> JOBS =
      List.of("CLERK", "SALESMAN", "MANAGER", "ANALYST", "PRESIDENT");
  private static final List<String> DEPARTMENTS =
      List.of("ACCOUNTING", "RESEARCH", "SALES", "OPERATIONS");
  private static final List<String> CITIES = List.of("NEW YORK", "DALLAS", "CHICAGO", "BOSTON");
  private static final List<String> CHINESE = List.of("北京市", "上海市", "广州", "深圳", "成都市高新区");
  private static final List<String> LEFT_HEADER =
      List.of("empno", "ename", "job", "mgr", "hiredate", "sal", "comm", "deptno");
  private static final List<String> RIGHT_HEADER = List.of("deptno", "dname", "loc");
  private static final int FIRST_KEY = 10_000_000;
  private static final int TEN_YEARS = 3650 * 86_400;

  /** Keys between the steps are the unknown ones. */
  private static final int KEY_STEP = 3;

  private final String workload;
  private final Path folder;
  private SplittableRandom random = new SplittableRandom(42);

  private Workloads(String workload, Path folder) {
    this.workload = workload;
    this.folder = folder;
  }

  public static void main(String[] args) throws IOException {
    Workloads workload = new Workloads(args[0], Files.createDirectories(Path.of(args[1])));
    double scale = Double.parseDouble(args[2]);
    long left = Math.round(10_000_000 * scale);
    switch (args[0]) {
      case "tiny" -> workload.write(15, 4);
      case "dim" -> workload.write(left, 10_000);
      case "latest" -> workload.writeResent(left);
      case "diff" -> workload.writeSnapshots(left);
      case "as-of" -> workload.writeVersions(left, (int) Math.max(1, left / 20), 5);
      case "versions" -> workload.writeVersions(left, 1, (int) Math.max(1, left / 10));
      case "hot" -> workload.writeOneKey(left / 5);
      case "alike" -> workload.writeLookalikes(left / 5);
      default -> workload.write(left, (int) Math.max(1, left / 4));
    }
  }

  private void write(long leftRows, int rightRows) throws IOException {
    int[] keys = writeDepartments(rightRows);
    try (Writer out = open("left.csv", LEFT_HEADER)) {
      for (long i = 0; i < leftRows; i++) {
        print(out, employee(i, leftRows, keys));
      }
    }
  }

  /** The left of "dim", and then every tenth row again with other values and a greater "sent". */
  private void writeResent(long leftRows) throws IOException {
    int[] keys = writeDepartments(10_000);
    try (Writer out = open("left.csv", with(LEFT_HEADER, "sent"))) {
      for (long i = 0; i < leftRows; i++) {
        print(out, with(employee(i, leftRows, keys), "1"));
      }
      for (long i = 0; i < leftRows; i += 10) {
        print(out, with(employee(i, leftRows, keys), "2"));
      }
    }
  }

  /**
   * The left of "dim" twice, the second time in another order. Of each thousand rows one is
   * removed, one is added, and eight have another salary, half of them another job too.
   */
  private void writeSnapshots(long rows) throws IOException {
    int[] keys = shuffled(10_000, FIRST_KEY, KEY_STEP);
    int[] order = shuffled(Math.toIntExact(rows), 0, 1);
    LongFunction<List<String>> row =
        number -> {
          random = new SplittableRandom(number);
          return new ArrayList<>(employee(number, rows, keys));
        };
    try (Writer old = open("left.csv", LEFT_HEADER);
        Writer now = open("right.csv", LEFT_HEADER)) {
      for (int i = 0; i < rows; i++) {
        print(old, row.apply(i));
        int fate = order[i] % 1000;
        List<String> later = row.apply(fate == 0 ? rows + i : order[i]);
        if (fate >= 1 && fate <= 8) {
          later.set(LEFT_HEADER.indexOf("sal"), "1" + later.get(LEFT_HEADER.indexOf("sal")));
        }
        if (fate >= 1 && fate <= 4) {
          later.set(LEFT_HEADER.indexOf("job"), "RETIRED");
        }
        print(now, later);
      }
    }
  }

  /**
   * Each key's versions start at random over ten years, and so do the left's times. Neither is
   * sorted.
   */
  private void writeVersions(long leftRows, int keyCount, int versions) throws IOException {
    int[] keys = shuffled(keyCount, FIRST_KEY, KEY_STEP);
    int slot = TEN_YEARS / versions;
    try (Writer out = open("right.csv", with(RIGHT_HEADER, "valid_from"))) {
      for (int version : shuffled(keyCount * versions, 0, 1)) {
        print(
            out,
            with(
                department(keys[version / versions]),
                time(version % versions * slot + random.nextInt(slot))));
      }
    }
    try (Writer out = open("left.csv", with(LEFT_HEADER, "paid_at"))) {
      for (long i = 0; i < leftRows; i++) {
        print(out, with(employee(i, leftRows, keys), time(random.nextInt(TEN_YEARS))));
      }
    }
  }

  private static String time(int second) {
    return DateTimeFormatter.ISO_LOCAL_DATE_TIME
        .format(LocalDateTime.of(2016, 1, 1, 0, 0).plusSeconds(second))
        .replace('T', ' ');
  }

  private static List<String> with(List<String> row, String last) {
    return Stream.concat(row.stream(), Stream.of(last)).toList();
  }

  private int[] writeDepartments(int rows) throws IOException {
    int[] keys = shuffled(rows, FIRST_KEY, KEY_STEP);
    try (Writer out = open("right.csv", RIGHT_HEADER)) {
      for (int key : keys) {
        print(out, department(key));
      }
    }
    return keys;
  }

  private int[] shuffled(int count, int first, int step) {
    int[] numbers = new int[count];
    for (int i = 0; i < count; i++) {
      int j = random.nextInt(i + 1);
      numbers[i] = numbers[j];
      numbers[j] = first + step * i;
    }
    return numbers;
  }

  private List<String> department(int key) {
    return List.of(
        "" + key,
        pick(DEPARTMENTS) + "-" + random.nextInt(100_000),
        sometimesWith(place(CITIES), ", US"));
  }

  private List<String> employee(long number, long rows, int[] keys) {
    String name = sometimesWith(place(NAMES), ", JR");
    String job = pick(JOBS);
    long manager = 1_000_000 + random.nextLong(rows);
    String hired =
        (1980 + random.nextInt(40))
            + "-"
            + (1 + random.nextInt(12))
            + "-"
            + (1 + random.nextInt(28));
    String salary = (800 + random.nextInt(9_000)) + ".00";
    String commission = random.nextInt(100) < 30 ? random.nextInt(1_500) + ".00" : "";
    int percentile = random.nextInt(100);
    int known = keys[random.nextInt(keys.length - keys.length / 50)];
    boolean hot = workload.equals("skew") && percentile < 53;
    String key = percentile == 0 ? "" : "" + (percentile < 3 ? known + 1 : hot ? keys[0] : known);
    return List.of(
        "" + (1_000_000 + number), name, job, "" + manager, hired, salary, commission, key);
  }

  /** The left has 200 bytes a row under one key, and the right two rows with it. */
  private void writeOneKey(long rows) throws IOException {
    try (Writer left = open("left.csv", List.of("deptno", "n", "pad"));
        Writer right = open("right.csv", List.of("deptno", "w"))) {
      String pad = "x".repeat(190);
      for (long i = 0; i < rows; i++) {
        print(left, List.of("1", "" + i, pad));
      }
      right.write("1,p\n1,q\n");
    }
  }

  /** All keys are one letter and punctuation, and half of each side's are on the other too. */
  private void writeLookalikes(long rows) throws IOException {
    LongFunction<String> key =
        i ->
            Long.toString(i)
                .chars()
                .mapToObj(digit -> "" + "._/:!?*+~-".charAt(digit - '0'))
                .collect(joining("", "a", ""));
    try (Writer left = open("left.csv", List.of("deptno", "v"));
        Writer right = open("right.csv", List.of("deptno", "w"))) {
      for (long i = 0; i < rows; i++) {
        print(left, List.of(key.apply(i), "v"));
        print(right, List.of(key.apply(i + rows / 2), "w"));
      }
    }
  }

  private Writer open(String name, List<String> header) throws IOException {
    Writer out = new BufferedWriter(Files.newBufferedWriter(folder.resolve(name)), 1 << 16);
    print(out, header);
    return out;
  }

  private void print(Writer out, List<String> row) throws IOException {
    boolean quoteAll = workload.equals("quoted");
    out.write(
        row.stream()
            .map(value -> quoteAll || value.contains(",") ? '"' + value + '"' : value)
            .collect(joining(",", "", "\n")));
  }

  private String place(List<String> otherwise) {
    return pick(workload.equals("chinese") ? CHINESE : otherwise);
  }

  private String sometimesWith(String value, String suffix) {
    return random.nextInt(100) < 2 ? value + suffix : value;
  }

  private String pick(List<String> values) {
    return values.get(random.nextInt(values.size()));
  }
}
