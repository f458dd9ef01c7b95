package tagjoin.spec;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.FileLine;
import tagjoin.data.key.How;

/**
 * A join's {@code compare}.
 *
 * @param all whether the columns that both sides have are compared without being listed
 * @param columns with {@code all}, only those that have their own comparison settings
 * @param cancelsRepeats true under "repeats: cancel", and otherwise null
 */
public record Compare(
    boolean all,
    List<String> except,
    List<Entry> columns,
    @Nullable Boolean cancelsRepeats,
    FileLine place) {
  /** One column of each side. {@code within} is null if they must be equal. */
  public record Entry(KeySpec columns, @Nullable Tolerance within) {
    public Entry with(How how) {
      return new Entry(
          new KeySpec(columns.left(), columns.right(), how, null, columns.place()), within);
    }

    String asYaml() {
      return within == null
          ? columns.asYaml(columns.how())
          : columns.asLongForm(null, Map.of("within", within));
    }
  }

  public Compare {
    except = List.copyOf(except);
    columns = List.copyOf(columns);
  }

  /** Writes the setting as one line of YAML, with {@code entries} in place of its columns. */
  public String asYaml(List<Entry> entries) {
    String list = entries.stream().map(Entry::asYaml).collect(joining(", ", "[", "]"));
    List<String> settings = new ArrayList<>(List.of("all: true"));
    if (!except.isEmpty()) {
      settings.add(except.stream().map(Yaml::scalar).collect(joining(", ", "except: [", "]")));
    }
    if (cancelsRepeats != null) {
      settings.add("repeats: cancel");
    }
    if (!entries.isEmpty()) {
      settings.add("columns: " + list);
    }
    return all ? "{" + String.join(", ", settings) + "}" : list;
  }
}
