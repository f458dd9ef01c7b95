package tagjoin.spec.yaml;

import java.util.List;
import java.util.stream.Stream;
import tagjoin.data.key.How;
import tagjoin.spec.Compare;
import tagjoin.spec.KeySpec;
import tagjoin.spec.Tolerance;

/** Reads a join's {@code compare}. */
final class CompareSection {
  static final List<String> SETTINGS = List.of("all", "except", "columns", "repeats");
  static final List<String> ENTRY =
      Stream.concat(JoinSection.COLUMNS.stream(), Stream.of("within")).toList();

  private CompareSection() {}

  static Compare read(Setting setting) {
    if (setting.is("all")) {
      return new Compare(true, List.of(), List.of(), null, setting.place());
    }
    if (!setting.isMapping() || setting.entries().containsKey("left")) {
      if (setting.items().isEmpty()) {
        throw setting.wrong("'compare' is empty. List columns, or write compare: all.");
      }
      return new Compare(false, List.of(), entries(setting), null, setting.place());
    }
    Section compare = setting.section(SETTINGS);
    if (!compare.required("all").flag()) {
      throw compare.wrong("all", "To compare only some columns, write compare: [NAME, …].");
    }
    return new Compare(
        true,
        compare.read("except", Setting::texts, List.of()),
        compare.read("columns", CompareSection::entries, List.of()),
        compare.read("repeats", s -> s.isFirstOf("cancel", "block"), false) ? true : null,
        setting.place());
  }

  private static List<Compare.Entry> entries(Setting list) {
    return list.items().stream()
        .map(
            entry ->
                entry.isText()
                    ? new Compare.Entry(JoinSection.shortForm(entry), null)
                    : longForm(entry.section(ENTRY)))
        .toList();
  }

  private static Compare.Entry longForm(Section entry) {
    String wanted = "an amount such as 0.01, a percentage such as 0.5%, or a time such as 2s";
    Tolerance within = entry.read("within", s -> s.parsed(wanted, Tolerance::parse));
    boolean ofNumbers = within != null && !within.isATime();
    KeySpec columns = JoinSection.longForm(entry, ofNumbers ? How.NUMBER : null);
    if (columns.how() != null && !columns.how().equals(ofNumbers ? How.NUMBER : How.DATE)) {
      entry.refuse(
          List.of("within"),
          "is for "
              + (ofNumbers ? "numbers" : "times")
              + ", and does not go with how: "
              + columns.how());
    }
    return new Compare.Entry(columns, within);
  }
}
