package tagjoin.ingest;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import tagjoin.common.message.ErrorCode;
import tagjoin.common.message.FileLine;
import tagjoin.common.message.Message;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.SettingChange;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.text.Texts;
import tagjoin.plan.column.UnknownColumn;

/** Builds the error for a column that the job names and the files lack. */
final class MissingColumn {
  private MissingColumn() {}

  /** {@code headerOf} gives the place of the names in a table's first file. */
  static TagjoinException explain(
      UnknownColumn.Search search, Function<String, FileLine> headerOf) {
    Message next =
        aboutAStruct(search)
            .or(
                () ->
                    likelyNewName(search.name(), search.known())
                        .map(
                            near ->
                                Message.of(
                                    "Did you mean %s? If the sender renamed the column, ask for the"
                                        + " old name, or use the new one in the job.",
                                    Message.name(near))))
            .orElseGet(() -> whatThereIs(search));
    return TagjoinException.wrongJob(
            "%s: There is no column '%s' in %s, and %s names it%s. %s",
            Phrases.some(search.tables().stream().map(headerOf).map(FileLine::toString).toList()),
            search.name(),
            String.join(" or ", search.tables()),
            search.place(),
            search.setting() == null ? "" : " in '" + search.setting() + "'",
            next)
        .coded(ErrorCode.UNKNOWN_COLUMN);
  }

  /** For the name of a struct itself, or of a field in a column that is none. */
  private static Optional<Message> aboutAStruct(UnknownColumn.Search search) {
    String struct = Strings.CS.removeEnd(search.name(), ".*") + ".";
    // Where several tables were searched, a known name may have its table in front.
    List<String> known =
        search.known().stream()
            .flatMap(
                name ->
                    Stream.concat(
                        Stream.of(name),
                        search.tables().stream()
                            .filter(table -> name.startsWith(table + "."))
                            .map(table -> name.substring(table.length() + 1))))
            .distinct()
            .toList();
    List<String> fields = known.stream().filter(name -> name.startsWith(struct)).toList();
    if (!fields.isEmpty() && !search.tables().contains(search.name())) {
      return Optional.of(
          Message.of("A struct is no column, so name its fields: %s.", Message.names(fields)));
    }
    return known.stream()
        .filter(name -> search.name().startsWith(name + ".") && !search.tables().contains(name))
        .findFirst()
        .map(
            whole ->
                Message.of(
                    "%s is one column, and no struct. In JSON Lines it is so if the first lines"
                        + " have only null there, or if one has a plain value, such as \"\". List"
                        + " all of the table's fields under its 'columns'.",
                    Message.name(whole)));
  }

  private static Message whatThereIs(UnknownColumn.Search search) {
    return Message.of(
        "The columns are %s.%s If a file has no header, %s.",
        Message.values(search.known()),
        search.tables().size() == 1 && search.setting() == null
            ? " If the column has a different name on each side, write LEFT=RIGHT."
            : "",
        SettingChange.ofNames(search.known().size())
            .inPlaceOf("name its columns under 'columns'")
            .about(search.tables().get(0)));
  }

  /**
   * Guesses what a column was renamed to: a near spelling, or else the only name that abbreviates
   * or expands it, as cust_no does customer_number.
   */
  static Optional<String> likelyNewName(String old, List<String> names) {
    List<String> alike =
        names.stream().filter(name -> abbreviates(old, name) || abbreviates(name, old)).toList();
    return Phrases.nearest(old, names)
        .or(() -> alike.size() == 1 ? Optional.of(alike.get(0)) : Optional.empty());
  }

  /** Whether the first word of one name starts the other, or all of it ends the other. */
  private static boolean abbreviates(String shorter, String longer) {
    List<String> words = wordsOf(shorter);
    List<String> others = wordsOf(longer);
    return !words.isEmpty()
        && !others.isEmpty()
        && ((words.get(0).length() > 2 && others.get(0).startsWith(words.get(0)))
            || (others.size() > words.size()
                && others.subList(others.size() - words.size(), others.size()).equals(words)));
  }

  private static List<String> wordsOf(String name) {
    return Arrays.stream(StringUtils.splitByCharacterTypeCamelCase(name))
        .filter(StringUtils::isAlphanumeric)
        .map(Texts::caseless)
        .toList();
  }
}
