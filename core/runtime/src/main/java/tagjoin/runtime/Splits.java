package tagjoin.runtime;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import tagjoin.runtime.task.InputItem;

/**
 * Assigns input items to map tasks. {@code shuffledShare} is the bytes that a task shuffles for
 * each byte that it reads.
 */
public final class Splits {
  private Splits() {}

  /** Gives each task consecutive items. */
  public static <I extends InputItem> List<List<I>> inOrder(
      List<I> items, double shuffledShare, Resources resources) {
    return inOrder(items, InputItem::cost, shuffledShare, resources);
  }

  /** Gives each task consecutive items, using the caller's own estimate of their {@code cost}. */
  public static <I extends InputItem> List<List<I>> inOrder(
      List<I> items, ToLongFunction<I> cost, double shuffledShare, Resources resources) {
    long target = resources.bytesPerTask(items.stream().mapToLong(cost).sum(), shuffledShare);
    List<List<I>> splits = new ArrayList<>();
    long before = 0;
    long lastTask = -1;
    for (I item : items) {
      long task = (before + cost.applyAsLong(item) / 2) / target;
      if (task != lastTask) {
        splits.add(new ArrayList<>());
        lastTask = task;
      }
      splits.get(splits.size() - 1).add(item);
      before += cost.applyAsLong(item);
    }
    // An empty table still gets a task, so that a job always has the same shape.
    return splits.isEmpty() ? List.of(List.of()) : splits;
  }

  /**
   * Makes as many splits as {@link #inOrder}, but gives each item to the least loaded, so that all
   * get a similar mix.
   */
  public static <I extends InputItem> List<List<I>> mixed(
      List<I> items, double shuffledShare, Resources resources) {
    record Load<I>(long cost, List<I> items) {}
    long total = items.stream().mapToLong(InputItem::cost).sum();
    long wanted = Resources.ceilDiv(total, resources.bytesPerTask(total, shuffledShare));
    List<List<I>> splits =
        Stream.<List<I>>generate(ArrayList::new)
            .limit(Math.max(1, Math.min(items.size(), wanted)))
            .toList();
    PriorityQueue<Load<I>> loads = new PriorityQueue<>(Comparator.comparingLong(Load::cost));
    splits.forEach(split -> loads.add(new Load<>(0, split)));
    for (I item : items) {
      Load<I> least = loads.remove();
      least.items().add(item);
      loads.add(new Load<>(least.cost() + item.cost(), least.items()));
    }
    return splits;
  }
}
