package tagjoin.report.advice;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import tagjoin.common.message.Message;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.SettingChange;
import tagjoin.data.text.Notation;
import tagjoin.spec.KeySpec;
import tagjoin.spec.Side;
import tagjoin.validate.diagnose.Reason;
import tagjoin.validate.findings.UnreadableValues;

/**
 * Explains why keys of one side could not be parsed as numbers or dates, and suggests the setting
 * that would parse them. It gives one line for each column and cause.
 */
record UnreadableAdvice(JoinSummary join, Side side) {
  /** Leaves out the columns whose keys {@code prefixes} already explains. */
  List<Message> lines(PrefixAdvice prefixes) {
    return join.side(side).unreadableValues().stream()
        .filter(values -> !prefixes.explains(side, values.column()))
        .map(this::tell)
        .toList();
  }

  private Message tell(UnreadableValues values) {
    KeySpec key = join.on().get(values.column());
    KeySpec.KeyColumn column = side.pick(key.left(), key.right());
    List<Message> fixes =
        values.cause().fixes(column.notation(), values.example()).stream()
            .map(notation -> setting(values.column(), notation))
            .toList();
    return Message.of(
        "%s of %s had an unreadable key%s, such as %s at %s. %s",
        Phrases.count(values.rows(), "row"),
        join.nameOf(side),
        join.on().size() == 1 ? "" : " in '" + column.name() + "'",
        Message.key(List.of(values.example())),
        join.placeOf(values.first()),
        causeAndNextStep(values, column.notation(), fixes));
  }

  /**
   * Says what to do next. A notation applies to the whole column, so it can spoil the keys that
   * parse now. If those are at least as many, the advice is to correct the data instead.
   */
  private Message nextStep(
      UnreadableValues values, String offer, List<Message> fixes, String settings) {
    long readable = readable(side);
    String others = Phrases.count(readable, "row") + " whose key parses now";
    if (readable >= values.rows()) {
      return Message.of(
          "Fix it at its source: declaring %s could misread the %s.", settings, others);
    }
    Message choice = Message.join(" or ", fixes);
    return Message.of(
        "%s%s %s",
        readable == 0 ? "" : "Beware that the " + others + " would be read in the new way too. ",
        offer,
        fixes.isEmpty() ? "a " + side + "_pattern" : choice);
  }

  private Message causeAndNextStep(
      UnreadableValues values, Notation declared, List<Message> fixes) {
    String pattern = side + "_pattern";
    // A value with a digit is probably a real key. Declaring it null would hide it from later
    // reports, so that is not suggested.
    Message asNull =
        values.example().chars().anyMatch(Character::isDigit)
            ? Message.of("")
            : Message.of(
                "; if it stands for a missing key, %s",
                SettingChange.ofTable(
                        "nulls", Message.of("[%s]", Message.key(List.of(values.example()))))
                    .inPlaceOf("list it under nulls")
                    .about(join.nameOf(side)));
    return switch (values.cause()) {
      case TIME_OF_DAY ->
          Message.of(
              "It has a time of day, so it is not a date. %s",
              nextStep(
                  values,
                  "To join on its day alone, use",
                  fixes,
                  "a " + pattern + " with the time"));
      case NO_SUCH_DAY ->
          Message.of(
              "That date does not exist. Fix it at its source%s.",
              declared.pattern() == null
                  ? ""
                  : ", unless " + pattern + " has the day and the month the wrong way round");
      case DAY_OR_MONTH_FIRST ->
          Message.of(
              "It could be day-first or month-first, and tagjoin does not guess. %s",
              nextStep(values, "Say which it is, with", fixes, pattern));
      case SHORT_YEAR ->
          Message.of(
              "Its year has two digits, and tagjoin does not guess the century. %s",
              nextStep(values, "Say in which year the dates start, as in", fixes, pattern));
      case NOT_THE_PATTERN ->
          Message.of(
              "It does not follow the pattern %s. Fix the value, or correct %s.",
              requireNonNull(declared.pattern()), pattern);
      case NO_DATE ->
          Message.of(
              "It is not a date in a known format. If it is a date, give the key a %s%s.",
              pattern, asNull);
      case OTHER_MARKS ->
          Message.of(
              "Its decimal or thousands marks differ from %s. %s",
              declared.equals(Notation.PLAIN)
                  ? "the default, a decimal point alone"
                  : "the declared ones",
              nextStep(
                  values,
                  "Declare them, with",
                  fixes,
                  side + "_decimal or " + side + "_thousands"));
      case NO_NUMBER ->
          Message.of("It is not a number. If such keys should match, compare as text%s.", asNull);
    };
  }

  private long readable(Side of) {
    Map<Reason, Long> reasons = join.side(of).reasons();
    return join.side(of).rows()
        - reasons.getOrDefault(Reason.NULL_KEY, 0L)
        - reasons.getOrDefault(Reason.UNREADABLE, 0L);
  }

  private Message setting(int column, Notation notation) {
    String key =
        withOtherSideFixed(column).with(side, notation).asYaml(join.on().get(column).how());
    return SettingChange.ofJoin("on", join.onAsYaml(column, key)).alone();
  }

  /**
   * Returns the key with the other side's fix applied, if none of that side's keys parse either. A
   * setting for this side alone would then match nothing.
   */
  private KeySpec withOtherSideFixed(int column) {
    KeySpec key = join.on().get(column);
    Side other = side.other();
    Notation declared = other.pick(key.left(), key.right()).notation();
    List<Notation> fixes =
        join.side(other).unreadableValues().stream()
            .filter(values -> values.column() == column && readable(other) == 0)
            .flatMap(values -> values.cause().fixes(declared, values.example()).stream())
            .toList();
    return fixes.size() == 1 ? key.with(other, fixes.get(0)) : key;
  }
}
