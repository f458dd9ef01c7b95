package tagjoin.cli;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** What rules must match, by plain nested loops. */
final class MatchModel {
  /** A row. Its day and its cents may be null. */
  record Item(String id, String ref, Integer cents, Integer day) {
    List<String> written() {
      return List.of(
          id,
          ref,
          cents == null ? "" : BigDecimal.valueOf(cents, 2).toString(),
          day == null ? "" : LocalDate.of(2026, 1, 10).plusDays(day).toString());
    }
  }

  /** Each window is null, or has its two ends. {@code many} is null unless the rule is a sum. */
  record Rule(
      String name,
      boolean onRef,
      boolean onAmount,
      List<Integer> days,
      List<Integer> cents,
      boolean inOrder,
      String many) {
    String asYaml() {
      List<String> on = new ArrayList<>(onRef ? List.of("ref") : List.of());
      List<String> near = new ArrayList<>();
      if (onAmount) {
        on.add("amount");
      }
      if (days != null) {
        near.add("{left: day, from: %d days, through: %d days}".formatted(days.toArray()));
      }
      if (cents != null) {
        near.add(
            "{left: amount, from: %s, through: %s}"
                .formatted(cents.get(0) / 100.0, cents.get(1) / 100.0));
      }
      return "{name: "
          + name
          + (on.isEmpty() ? "" : ", on: " + on)
          + (near.isEmpty() ? "" : ", near: " + near)
          + (inOrder ? ", ties: in-order" : "")
          + (many == null ? "" : ", sum: {left: amount, many: " + many + "}")
          + "}";
    }

    /** All that it reads of a row. */
    List<Object> reading(Item item) {
      return Arrays.asList(
          onRef ? item.ref : "-",
          onAmount || cents != null ? item.cents : "-",
          days != null ? item.day : "-");
    }

    boolean hasKey(Item item) {
      return many != null
          ? !item.ref.isEmpty()
          : !reading(item).contains(null) && !reading(item).contains("");
    }

    boolean shareKey(Item left, Item right) {
      return hasKey(left)
          && hasKey(right)
          && (!onRef || left.ref.equals(right.ref))
          && (!onAmount || left.cents.equals(right.cents));
    }

    boolean fit(Item left, Item right) {
      return shareKey(left, right)
          && inside(days, left.day, right.day)
          && inside(cents, left.cents, right.cents);
    }

    private static boolean inside(List<Integer> ends, Integer left, Integer right) {
      return ends == null
          || (left != null
              && right != null
              && right - left >= ends.get(0)
              && right - left <= ends.get(1));
    }
  }

  private static final List<String> BY_WEIGHT =
      List.of("ambiguous", "sum_differs", "too_far", "absent", "null_key");

  private final List<Item> left;
  private final List<Item> right;
  private final Map<Item, String> reasons = new HashMap<>();
  final List<String> pairs = new ArrayList<>();
  final List<Integer> matches = new ArrayList<>();

  MatchModel(List<Item> left, List<Item> right, List<Rule> rules) {
    this.left = new ArrayList<>(left);
    this.right = new ArrayList<>(right);
    for (Rule rule : rules) {
      Stream.concat(this.left.stream(), this.right.stream())
          .forEach(item -> note(item, rule.hasKey(item) ? "absent" : "null_key"));
      List<List<List<Item>>> made = rule.many == null ? solePairs(rule) : sums(rule);
      for (List<List<Item>> match : made) {
        match
            .get(0)
            .forEach(
                a -> match.get(1).forEach(b -> pairs.add(a.id + "," + b.id + "," + rule.name)));
        this.left.removeAll(match.get(0));
        this.right.removeAll(match.get(1));
      }
      matches.add(made.size());
    }
  }

  /** Each row that is left, as its id and its reason. */
  List<String> unmatched() {
    return Stream.concat(left.stream(), right.stream())
        .map(item -> item.id + " " + reasons.get(item))
        .toList();
  }

  private void note(Item item, String reason) {
    reasons.merge(
        item,
        reason,
        (one, other) -> BY_WEIGHT.indexOf(one) < BY_WEIGHT.indexOf(other) ? one : other);
  }

  private List<List<List<Item>>> solePairs(Rule rule) {
    List<List<Item>> lefts = candidatesAmong(left, rule);
    List<List<Item>> rights = candidatesAmong(right, rule);
    List<List<List<Item>>> made = new ArrayList<>();

    for (List<Item> a : lefts) {
      List<List<Item>> own = rights.stream().filter(b -> rule.fit(a.get(0), b.get(0))).toList();
      if (own.size() == 1
          && lefts.stream().filter(rival -> rule.fit(rival.get(0), own.get(0).get(0))).count()
              == 1) {

        for (int i = 0; i < Math.min(a.size(), own.get(0).size()); i++) {
          made.add(List.of(List.of(a.get(i)), List.of(own.get(0).get(i))));
        }
      }
    }
    for (List<Item> a : lefts) {
      for (List<Item> b : rights) {
        if (rule.shareKey(a.get(0), b.get(0))) {
          String reason = rule.fit(a.get(0), b.get(0)) ? "ambiguous" : "too_far";
          Stream.of(a, b).flatMap(List::stream).forEach(item -> note(item, reason));
        }
      }
    }
    return made;
  }

  private static List<List<Item>> candidatesAmong(List<Item> items, Rule rule) {
    return List.copyOf(
        items.stream()
            .collect(
                groupingBy(
                    item -> rule.inOrder ? rule.reading(item) : item, LinkedHashMap::new, toList()))
            .values());
  }

  private List<List<List<Item>>> sums(Rule rule) {
    List<List<List<Item>>> made = new ArrayList<>();
    for (String ref :
        left.stream().map(Item::ref).filter(own -> !own.isEmpty()).distinct().toList()) {
      List<Item> a = left.stream().filter(item -> item.ref.equals(ref)).toList();
      List<Item> b = right.stream().filter(item -> item.ref.equals(ref)).toList();
      List<Item> one = rule.many.equals("left") ? b : a;
      List<Integer> terms =
          (rule.many.equals("left") ? a : b)
              .stream().map(Item::cents).filter(Objects::nonNull).toList();
      if (b.isEmpty()) {
        continue;
      }
      String reason =
          one.size() > 1
              ? "ambiguous"
              : !terms.stream()
                      .reduce(Integer::sum)
                      .filter(sum -> sum.equals(one.get(0).cents))
                      .isPresent()
                  ? "sum_differs"
                  : a.stream().allMatch(x -> b.stream().allMatch(y -> rule.fit(x, y)))
                      ? null
                      : "too_far";
      if (reason == null) {
        made.add(List.of(a, b));
      } else {
        Stream.concat(a.stream(), b.stream()).forEach(item -> note(item, reason));
      }
    }
    return made;
  }
}
