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
      ScopedColumn scoped = left.scopedColumns().get(l);
      if (scoped.shown()
          && Texts.caseless(scoped.source())
              .equals(Texts.caseless(right.scopedColumns().get(r).source()))) {
        MergedKey both =
            new MergedKey(
                key.left().get(i),
                key.right().get(i),
                left.column(l).type(),
                right.column(r).type());
        merged.putIfAbsent(l, both);
      }
    }
  }

  public Scope scope() {
    List<ScopedColumn> columns = new ArrayList<>();
    addLeft(columns);
    if (join.type().writesPairs()) {
      addRight(columns);
    }
    if (join.compare() != null) {
      columns.add(ScopedColumn.statusOf(join.table()));
    }
    columns.sort(Comparator.comparing(scoped -> !scoped.shown()));
    return new Scope(columns);
  }

  private void addLeft(List<ScopedColumn> columns) {
    for (int i = 0; i < left.scopedColumns().size(); i++) {
      ScopedColumn own = left.scopedColumns().get(i).pickedFrom(ColumnMapping.fromLeft(i));
      MergedKey key = merged.get(i);
      if (key == null || !join.type().keepsUnmatched(Side.RIGHT)) {
        columns.add(own);
        continue;
      }
      // As in SQL, the bare name is filled from either side, and the qualified one only from its
      // own.
      columns.add(
          new ScopedColumn(
              new Column(own.column().name(), key.type()),
              null,
              own.source(),
              ScopedColumn.Role.SHOWN,
              new ColumnMapping(i, key.right().column(), key.respells() ? key : null)));
      if (own.table() != null) {
        columns.add(own.hidden());
      }
    }
  }

  private void addRight(List<ScopedColumn> columns) {
    UniqueNames onLeft = new UniqueNames();
    UniqueNames all = new UniqueNames();
    left.shown().forEach(scoped -> onLeft.take(scoped.column().name()));
    Stream.concat(left.shown().stream(), right.shown().stream())
        .forEach(scoped -> all.take(scoped.column().name()));
    for (ScopedColumn scoped : right.scopedColumns()) {
      if (!scoped.shown()) {
        columns.add(scoped);
      } else if (merged.values().stream()
          .anyMatch(key -> key.right().column() == scoped.mapping().right())) {
        columns.add(scoped.hidden());
      } else if (onLeft.isTaken(scoped.source())) {
        columns.add(scoped.shownAs(all.rename(join.table(), scoped.source())));
      } else {
        columns.add(scoped);
      }
    }
  }
}
