package tagjoin.plan.column;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tagjoin.data.text.Texts;
import tagjoin.data.type.Column;
import tagjoin.spec.JoinSpec;
import tagjoin.spec.Side;

/** The columns that one join gives: the left's, then the right's, with keys of one name merged. */
public final class JoinedColumns {
  private final JoinSpec join;
  private final Scope left;
  private final Scope right;

  /** The keys that have one name on both sides, by their position on the left. */
  private final Map<Integer, MergedKey> merged = new HashMap<>();

  public JoinedColumns(JoinSpec join, Scope left, Scope right, KeyColumns key) {
    this.join = join;
    this.left = left;
    this.right = right;
    for (int i = 0; i < key.left().size(); i++) {
      int l = key.left().get(i).column();
      int r = key.right().get(i).column();
      Slot slot = left.slots().get(l);
      if (slot.shown()
          && Texts.caseless(slot.source()).equals(Texts.caseless(right.slots().get(r).source()))) {
        merged.putIfAbsent(
            l,
            new MergedKey(
                key.left().get(i),
                key.right().get(i),
                slot.column().type(),
                right.slots().get(r).column().type()));
      }
    }
  }

  public Scope scope() {
    List<Slot> slots = new ArrayList<>();
    addLeft(slots);
    if (join.type().writesPairs()) {
      addRight(slots);
    }
    if (join.compare() != null) {
      slots.add(Slot.statusOf(join.table()));
    }
    slots.sort(Comparator.comparing(slot -> !slot.shown()));
    return new Scope(slots);
  }

  private void addLeft(List<Slot> slots) {
    for (int i = 0; i < left.slots().size(); i++) {
      Slot own = left.slots().get(i).pickedFrom(Pick.fromLeft(i));
      MergedKey key = merged.get(i);
      if (key == null || !join.type().keepsUnmatched(Side.RIGHT)) {
        slots.add(own);
        continue;
      }
      // As in SQL, the bare name is filled from either side, and the qualified one only from its
      // own.
      slots.add(
          new Slot(
              new Column(own.column().name(), key.type()),
              null,
              own.source(),
              Slot.Role.SHOWN,
              new Pick(i, key.right().column(), key.respells() ? key : null)));
      if (own.table() != null) {
        slots.add(own.hidden());
      }
    }
  }

  private void addRight(List<Slot> slots) {
    UniqueNames onLeft = new UniqueNames();
    UniqueNames all = new UniqueNames();
    left.shown().forEach(slot -> onLeft.take(slot.column().name()));
    Stream.concat(left.shown().stream(), right.slots().stream())
        .forEach(slot -> all.take(slot.column().name()));
    for (Slot slot : right.slots()) {
      if (merged.values().stream().anyMatch(key -> key.right().column() == slot.pick().right())) {
        slots.add(slot.hidden());
      } else if (onLeft.isTaken(slot.source())) {
        Column renamed = new Column(all.rename(join.table(), slot.source()), slot.column().type());
        slots.add(new Slot(renamed, join.table(), slot.source(), Slot.Role.SHOWN, slot.pick()));
      } else {
        slots.add(slot);
      }
    }
  }
}
