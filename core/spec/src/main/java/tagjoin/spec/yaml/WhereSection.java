package tagjoin.spec.yaml;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tagjoin.common.message.Phrases;
import tagjoin.spec.Condition;

/** Reads a table's {@code where}. */
final class WhereSection {
  static final List<String> TESTS = List.of("not", "is", "from", "before", "through");

  private WhereSection() {}

  static List<Condition> read(Setting where, Params params) {
    if (!where.isMapping()) {
      throw where.wrong(
          "'where' does not take an expression. Write a test for each column, as in {country: [DE,"
              + " FR], status: {not: [cancelled]}}.");
    }
    return where.entries().values().stream().map(column -> condition(column, params)).toList();
  }

  /** Reads the tests in which no value has a parameter, and leaves out the others. */
  static List<Condition> withoutParams(Setting where, Params params) {
    List<Condition> conditions = new ArrayList<>();
    for (Setting column : where.entries().values()) {
      if (column.isMapping()) {
        Map<String, Setting> tests = new HashMap<>(column.entries());
        tests.values().removeIf(WhereSection::hasParam);
        if (!tests.isEmpty()) {
          conditions.add(condition(new Section(column, tests), params));
        }
      } else if (!hasParam(column)) {
        conditions.add(condition(column, params));
      }
    }
    return conditions;
  }

  private static boolean hasParam(Setting test) {
    return valuesIn(test).anyMatch(Params::areUsedIn);
  }

  /** Every value, each of which may hold parameters. */
  static Stream<Setting> valuesIn(Setting where) {
    return where.isMapping()
        ? where.entries().values().stream().flatMap(WhereSection::valuesIn)
        : where.items().stream().filter(Setting::isText);
  }

  private static Condition condition(Setting column, Params params) {
    if (!column.isMapping()) {
      return new Condition(
          column.name(), values(column, params), List.of(), null, null, null, null, column.place());
    }
    Section tests = column.section(TESTS);
    if (tests.settings().isEmpty()) {
      throw column.wrong(
          "'%s' has no test. Give it a list of values, or one of %s.",
          column.name(), Phrases.some(TESTS));
    }
    if (tests.has("before")) {
      tests.refuse(List.of("through"), "cannot go with 'before', since a range has one end");
    }
    return condition(tests, params);
  }

  private static Condition condition(Section tests, Params params) {
    Setting column = tests.whole();
    return new Condition(
        column.name(),
        List.of(),
        tests.read("not", not -> values(not, params), List.of()),
        tests.read("is", s -> s.isFirstOf("empty", "filled")),
        tests.read("from", params::fill),
        tests.read("before", params::fill),
        tests.read("through", params::fill),
        column.place());
  }

  private static List<String> values(Setting list, Params params) {
    if (list.items().isEmpty() || list.texts().stream().anyMatch(String::isBlank)) {
      throw list.wrong(
          "'%s' lists no value, or an empty one. For empty cells, write {is: empty} or {is:"
              + " filled}.",
          list.name());
    }
    return list.items().stream().map(params::fill).toList();
  }
}
