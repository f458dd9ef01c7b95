package tagjoin.ingest.scan;

import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import tagjoin.data.text.Texts;

/**
 * The names that the names of some columns start with: "a" and "a.b" for the column "a.b.c". An
 * object of such a name is a struct.
 */
public final class Structs {
  private final Set<String> names = new HashSet<>();

  public Structs(Collection<String> columns) {
    for (String column : columns) {
      for (int dot = column.indexOf('.'); dot >= 0; dot = column.indexOf('.', dot + 1)) {
        names.add(Texts.caseless(column.substring(0, dot)));
      }
    }
  }

  public boolean has(String name) {
    return !names.isEmpty() && names.contains(Texts.caseless(name));
  }

  /** Whether a field lies in one of them, at any depth. */
  public boolean surround(String field) {
    return new Structs(List.of(field)).names.stream().anyMatch(names::contains);
  }
}
