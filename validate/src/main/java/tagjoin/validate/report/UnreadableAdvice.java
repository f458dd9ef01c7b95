package tagjoin.validate.report;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import tagjoin.core.job.KeySpec;
import tagjoin.core.job.Side;
import tagjoin.core.message.Message;
import tagjoin.core.message.Words;
import tagjoin.core.text.Notation;
import tagjoin.validate.findings.UnreadableValues;
import tagjoin.validate.reason.Reason;

/**
 * Says, for each column and cause, why keys of one side are unreadable and what would read them.
 */
record UnreadableAdvice(JoinSummary join, Side side) {
  List<Message> lines() {
    return join.side(side).unreadableValues().stream().map(this::tell).toList();
  }

  private Message tell(UnreadableValues values) {
    KeySpec key = on().get(values.column());
    KeySpec.KeyColumn column = side.pick(key.left(), key.right());
    String cures =
        values.cause().cures(column.notation(), values.example()).stream()
            .map(notation -> setting(values.column(), notation))
            .collect(joining(" or "));
    return Message.of(
        "%s of %s had an unreadable key%s, such as %s at %s. %s",
        Words.count(values.rows(), "row"),
        join.nameOf(side),
        on().size() == 1 ? "" : " in '" + column.name() + "'",
        Message.key(List.of(values.example())),
        join.placeOf(values.first()),
        causeAndMove(
            values, column.notation(), cures.isEmpty() ? "a " + side + "_pattern" : cures));
  }

  /** A notation holds for a whole column, so it can spoil the keys that are read well now. */
  private String move(UnreadableValues values, String offer, String settings) {
    long readable = readable(side);
    if (readable == 0) {
      return offer;
    }
    String others = Words.count(readable, "row") + " whose key is read now";
    return readable >= values.rows()
        ? "Mend it at its source: declaring " + settings + " could misread the " + others + "."
        : "Beware that the " + others + " would be read in the new way too. " + offer;
  }

  private String causeAndMove(UnreadableValues values, Notation declared, String cures) {
    String pattern = side + "_pattern";
    return switch (values.cause()) {
      case TIME_OF_DAY ->
          "It has a time of day, and so is no date. "
              + move(
                  values,
                  "To join on its day alone, use " + cures,
                  "a " + pattern + " with the time");
      case NO_SUCH_DAY ->
          "The calendar has no such day. Mend it at its source"
              + (declared.pattern() == null
                  ? "."
                  : ", unless " + pattern + " has the day and the month the wrong way round.");
      case DAY_OR_MONTH_FIRST ->
          "Day-first or month-first is never guessed. "
              + move(values, "Say which it is, with " + cures, pattern);
      case SHORT_YEAR ->
          "Its century is never guessed. "
              + move(values, "Say in which year the dates start, as in " + cures, pattern);
      case NOT_THE_PATTERN ->
          "It does not follow the pattern "
              + declared.pattern()
              + ". Mend it, or correct "
              + side
              + "_pattern.";
      case NO_DATE ->
          "It is no date in a known form. If it is one, give the key a "
              + side
              + "_pattern; if it means no key, list it under nulls.";
      case OTHER_MARKS ->
          "It has other marks than "
              + (declared.equals(Notation.PLAIN) ? "a decimal point. " : "the declared ones. ")
              + move(
                  values, "Say which, with " + cures, side + "_decimal or " + side + "_thousands");
      case NO_NUMBER ->
          "It is no number. If such keys should match, compare as text; if it means no key, list it"
              + " under nulls.";
    };
  }

  private long readable(Side of) {
    Map<Reason, Long> reasons = join.side(of).reasons();
    return join.side(of).rows()
        - reasons.getOrDefault(Reason.NULL_KEY, 0L)
        - reasons.getOrDefault(Reason.UNREADABLE, 0L);
  }

  private String setting(int column, Notation notation) {
    return IntStream.range(0, on().size())
        .mapToObj(
            i ->
                (i == column ? withOtherSideCured(i).with(side, notation) : on().get(i))
                    .asYaml(on().get(i).how()))
        .collect(joining(", ", "on: [", "]"));
  }

  /** If the other side is all unreadable too, a setting for this one alone would match nothing. */
  private KeySpec withOtherSideCured(int column) {
    KeySpec key = on().get(column);
    Side other = side.other();
    List<Notation> cures =
        join.side(other).unreadableValues().stream()
            .filter(values -> values.column() == column && readable(other) == 0)
            .flatMap(
                values ->
                    values
                        .cause()
                        .cures(other.pick(key.left(), key.right()).notation(), values.example())
                        .stream())
            .toList();
    return cures.size() == 1 ? key.with(other, cures.get(0)) : key;
  }

  private List<KeySpec> on() {
    return join.step().spec().on();
  }
}
