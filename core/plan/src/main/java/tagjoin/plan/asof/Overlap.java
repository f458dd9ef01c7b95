package tagjoin.plan.asof;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.Stream;
import tagjoin.common.message.Message;
import tagjoin.common.message.SettingChange;
import tagjoin.data.row.Origins;
import tagjoin.data.value.SortKey;
import tagjoin.spec.AsOf;
import tagjoin.spec.JoinSpec;
import tagjoin.spec.Unique;
import tagjoin.spec.Yaml;

/**
 * The way in which two right rows of an {@code as_of} overlap, which decides the fix to suggest.
 */
public enum Overlap {
  SAME_START,
  /** One row's {@code through} equals the other's {@code from}. */
  TOUCHING,
  OTHER;

  public static Overlap of(TimeColumns columns, SortKey start, SortKey end, SortKey laterStart) {
    if (start.isAt(laterStart)) {
      return SAME_START;
    }
    return columns.endIsInclusive()
            && columns.toExclusiveEnd(new SortKey().set(laterStart)).isAt(end)
        ? TOUCHING
        : OTHER;
  }

  /** Names two rows, as in: a.csv:2 and a.csv:3, with the key "7". */
  public static Message rows(Origins origins, long one, long other, List<String> key) {
    return Message.of(
        "%s and %s%s",
        origins.placeOf(Math.min(one, other)),
        origins.placeOf(Math.max(one, other)),
        key.isEmpty() ? "" : Message.of(", with the key %s", Message.key(key)));
  }

  public Message fix(JoinSpec join) {
    AsOf asOf = requireNonNull(join.asOf());
    if (join.on().isEmpty() && this != TOUCHING) {
      return Message.of(
          "The join has no 'on'. If the two rows belong to different things, such as two customers,"
              + " add that key under 'on'. Otherwise remove one row.");
    }
    String by =
        Stream.concat(
                join.on().stream()
                    .map(key -> new Unique.By(key.right().name(), key.how()).toString()),
                Stream.of(asOf.from()))
            .map(Yaml::scalar)
            .collect(joining(", ", "[", "]"));
    return switch (this) {
      case SAME_START ->
          Message.of(
                  "Both rows have the same start. To keep one, %s if they are identical, or else"
                      + " %s.",
                  SettingChange.ofTable("unique", "rows").after("give the table"),
                  SettingChange.ofTable("unique", "{by: " + by + ", latest: COLUMN}")
                      .inPlaceOf("unique: {by: " + by + ", latest: COLUMN}"))
              .about(join.table());
      case TOUCHING ->
          Message.of(
              "One row ends exactly where the other starts. If the end is exclusive, write before:"
                  + " %s in place of 'through'.",
              Yaml.scalar(requireNonNull(asOf.through())));
      case OTHER -> Message.of("Correct their start or end, so that they do not overlap.");
    };
  }
}
