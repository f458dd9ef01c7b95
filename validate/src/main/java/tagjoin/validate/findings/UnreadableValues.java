package tagjoin.validate.findings;

import tagjoin.validate.diagnose.Unreadable;

/**
 * The rows of one side whose key cannot be parsed, in one column and for one cause.
 *
 * @param column its position in {@code on}
 * @param first the origin of {@code example}
 * @param example the earliest value that {@code tellsOrder}, or else the earliest
 * @param tellsOrder whether the example can be only day-first or only month-first
 */
public record UnreadableValues(
    int column, Unreadable cause, long rows, long first, String example, boolean tellsOrder) {
  String kind() {
    return column + " " + cause;
  }

  UnreadableValues plus(UnreadableValues other) {
    UnreadableValues best =
        (tellsOrder == other.tellsOrder ? first <= other.first : tellsOrder) ? this : other;
    return new UnreadableValues(
        column, cause, rows + other.rows, best.first, best.example, best.tellsOrder);
  }
}
