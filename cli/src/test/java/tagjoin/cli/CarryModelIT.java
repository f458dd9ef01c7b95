package tagjoin.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static tagjoin.cli.Warehouse.day;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Runs nights in random order, with replaces, skipped and blocked nights and resent rows. After
 * each, the table must be what a plain loop over the nights in order gives.
 */
class CarryModelIT {
  private static final int DAYS = 6;
  private static final int WAIT = 3;
  private static final String KEYS = "abcdefghij";

  @TempDir Path folder;

  /** {@code sent} is the day that 'where' asks for, unless the row is a copy of an earlier one. */
  private record Order(int id, String key, String status, String sent) {}

  private record Drop(List<Order> orders, String known) {}

  private record Waiting(Order order, int since, String place) {}

  private final TreeMap<Integer, Drop> published = new TreeMap<>();
  private final List<Order> everSent = new ArrayList<>();
  private Warehouse warehouse;
  private Random random;

  @ParameterizedTest
  @CsvSource({"1, left, broadcast", "2, inner, bucketed", "3, left, repartition"})
  void tableIsAlwaysWhatTheNightsInOrderGive(int seed, String type, String strategy)
      throws IOException {
    random = new Random(seed);
    warehouse =
        new Warehouse(new Desk(folder))
            .job(
                "unique: {by: [id], latest: _file}, where: {status: {not: [cancelled]}, sent:"
                    + " '${day}'}, checks: {min_rows: 0, repeated_files: allow}",
                "type: %s, strategy: %s, carry: {for: %d days}, checks: {max_unmatched_left: 100%%}"
                    .formatted(type, strategy, WAIT),
                "select: [id, w, status, a._file, a._line]");
    int refused = 0;
    for (int step = 0; step < 8; step++) {
      int day = 1 + random.nextInt(DAYS);
      if (random.nextInt(4) == 0) {
        block(day);
      } else {
        refused += publish(day, type.equals("left")) ? 0 : 1;
      }
      assertInOrder(type.equals("left"));
    }
    assertThat(refused).as("runs that needed --and-later").isPositive();
    warehouse.verify().exits(0);
  }

  private void block(int day) throws IOException {
    warehouse.drop(day, "id,k,status,sent/1,a,new,x/ragged", KEYS).run(day, "--and-later").exits(3);
    if (published.containsKey(day)) {
      write(day, published.get(day));
    }
  }

  /** Returns whether the night could be published without redoing the later ones. */
  private boolean publish(int day, boolean keepsUnmatched) throws IOException {
    Drop drop = randomDrop(day);
    write(day, drop);
    Desk.Result alone = warehouse.run(day, "--replace");
    if (alone.exit() != 0) {
      alone.exits(2).says("--and-later");
      assertInOrder(keepsUnmatched);
      warehouse.run(day, "--and-later").exits(0);
    }
    published.put(day, drop);
    return alone.exit() == 0;
  }

  private Drop randomDrop(int day) {
    List<Order> orders = new ArrayList<>();
    for (int i = 0; i < 40; i++) {
      String key =
          random.nextInt(10) == 0 ? "" : String.valueOf(KEYS.charAt(random.nextInt(KEYS.length())));
      Order earlier = everSent.isEmpty() ? null : everSent.get(random.nextInt(everSent.size()));
      Order order =
          switch (earlier == null ? 9 : random.nextInt(8)) {
            case 0, 1 -> earlier;
            case 2 ->
                new Order(
                    earlier.id(), key, "changed", random.nextBoolean() ? day(day) : earlier.sent());
            case 3 -> new Order(earlier.id(), earlier.key(), "cancelled", day(day));
            default -> new Order(everSent.size(), key, "new", day(day));
          };
      orders.add(order);
      everSent.add(order);
    }
    return new Drop(
        orders,
        "z"
            + KEYS.chars()
                .filter(key -> random.nextInt(3) == 0)
                .mapToObj(Character::toString)
                .collect(joining()));
  }

  private void write(int day, Drop drop) throws IOException {
    warehouse.drop(
        day,
        drop.orders().stream()
            .map(
                order ->
                    "/%d,%s,%s,%s".formatted(order.id(), order.key(), order.status(), order.sent()))
            .collect(joining("", "id,k,status,sent", "")),
        drop.known());
  }

  private void assertInOrder(boolean keepsUnmatched) throws IOException {
    List<String> rows = new ArrayList<>();
    Map<Integer, Waiting> open = new HashMap<>();
    for (int day : published.keySet()) {
      Drop drop = published.get(day);
      Map<Integer, Waiting> tonight = withTonightsRows(open, day, drop.orders());
      open = new HashMap<>();
      for (Waiting row : tonight.values()) {
        Order order = row.order();
        boolean matches = !order.key().isEmpty() && drop.known().contains(order.key());
        if (!matches && !order.key().isEmpty() && day - row.since() < WAIT) {
          open.put(order.id(), row);
        } else if (matches || keepsUnmatched) {
          rows.add(
              "%d:%d,%s,%s,%s"
                  .formatted(
                      day,
                      order.id(),
                      matches ? "w" + order.key() : "",
                      order.status(),
                      row.place()));
        }
      }
      assertThat(warehouse.desk().rows("wh/day=" + day(day) + "/_open"))
          .map(line -> String.join(",", line.get(0), line.get(1), line.get(3), line.get(4)))
          .containsExactlyInAnyOrderElementsOf(
              open.values().stream()
                  .map(row -> row.place() + "," + day(row.since()) + "," + row.order().id())
                  .toList());
    }
    assertThat(warehouse.rows()).containsExactlyInAnyOrderElementsOf(rows);
  }

  private static Map<Integer, Waiting> withTonightsRows(
      Map<Integer, Waiting> open, int day, List<Order> orders) {
    Map<Integer, Integer> lastLines = new HashMap<>();
    IntStream.range(0, orders.size()).forEach(i -> lastLines.put(orders.get(i).id(), i));
    Map<Integer, Waiting> all = new HashMap<>(open);
    for (int i : lastLines.values()) {
      Order order = orders.get(i);
      Waiting earlier = open.get(order.id());
      if (earlier == null || !earlier.order().equals(order)) {
        all.remove(order.id());
        if (!order.status().equals("cancelled")
            && (earlier != null || order.sent().equals(day(day)))) {
          all.put(
              order.id(),
              new Waiting(
                  order,
                  earlier == null ? day : earlier.since(),
                  "in/" + day(day) + "/a.csv," + (i + 2)));
        }
      }
    }
    return all;
  }
}
