package tagjoin.plan.column;

import java.util.HashSet;
import java.util.Set;
import tagjoin.data.text.Texts;

/** Hands out column names that differ by more than case, as Hive and Spark need. */
public final class UniqueNames {
  private final Set<String> taken = new HashSet<>();

  public boolean isTaken(String name) {
    return taken.contains(Texts.caseless(name));
  }

  public void take(String name) {
    taken.add(Texts.caseless(name));
  }

  /** A new name for a column of {@code table} whose own is taken, as in {@code dept_name}. */
  public String rename(String table, String name) {
    String renamed = table + "_" + name;
    for (int n = 2; isTaken(renamed); n++) {
      renamed = table + "_" + name + "_" + n;
    }
    take(renamed);
    return renamed;
  }
}
