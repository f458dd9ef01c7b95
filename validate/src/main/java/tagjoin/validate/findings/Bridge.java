package tagjoin.validate.findings;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import tagjoin.common.message.Phrases;
import tagjoin.plan.JoinStep;
import tagjoin.spec.Side;
import tagjoin.validate.findings.ColumnFindings.Cells;

/**
 * Reconciles the two sides' totals of a compared number, exactly:
 *
 * <pre>
 * left − right = left only − right only + differences + tolerated + not compared + repeats
 * </pre>
 *
 * Null counts as zero. The pairs count a row once for each of its partners, and {@code repeats}
 * makes up for that. In a one-to-one join it must be zero, which proves the other terms.
 */
public record Bridge(
    String column,
    BigDecimal left,
    BigDecimal right,
    BigDecimal leftOnly,
    BigDecimal rightOnly,
    BigDecimal differences,
    BigDecimal tolerated,
    BigDecimal notCompared,
    long notNumbers) {
  public static final String GAP = "= gap, made of";

  private static final int MOST_PADDED_DIGITS = 9;

  /** One for each compared number of a join. */
  public static List<Bridge> all(JoinStep step, CompareFindings findings) {
    return IntStream.range(0, step.compared().size())
        .filter(i -> step.compared().get(i).isNumber())
        .mapToObj(i -> of(step.compared().get(i).name(), findings.column(i)))
        .toList();
  }

  private static Bridge of(String column, ColumnFindings found) {
    BiFunction<Side, Cells, BigDecimal> sum = (side, cells) -> found.sum(side, cells).value();
    return new Bridge(
        column,
        sum.apply(Side.LEFT, Cells.ALL),
        sum.apply(Side.RIGHT, Cells.ALL),
        sum.apply(Side.LEFT, Cells.UNMATCHED),
        sum.apply(Side.RIGHT, Cells.UNMATCHED),
        sum.apply(Side.LEFT, Cells.DIFFERENT).subtract(sum.apply(Side.RIGHT, Cells.DIFFERENT)),
        sum.apply(Side.LEFT, Cells.TOLERATED).subtract(sum.apply(Side.RIGHT, Cells.TOLERATED)),
        sum.apply(Side.LEFT, Cells.NOT_COMPARED)
            .subtract(sum.apply(Side.RIGHT, Cells.NOT_COMPARED)),
        found.notNumbers());
  }

  public BigDecimal gap() {
    return left.subtract(right);
  }

  public BigDecimal repeats() {
    return gap()
        .subtract(leftOnly)
        .add(rightOnly)
        .subtract(differences)
        .subtract(tolerated)
        .subtract(notCompared);
  }

  /**
   * The lines that a person reads, by their labels. Figures are padded to line up, and never
   * rounded.
   */
  public Map<String, String> lines(String leftName, String rightName) {
    Map<String, BigDecimal> terms = new LinkedHashMap<>();
    terms.put("total of " + leftName, left);
    terms.put("− total of " + rightName, right);
    terms.put(GAP, gap());
    terms.put("only in " + leftName, leftOnly);
    terms.put("− only in " + rightName, rightOnly);
    terms.put("+ differences", differences);
    terms.put("+ tolerated", tolerated);
    if (notCompared.signum() != 0) {
      terms.put("+ in matches of several rows", notCompared);
    }
    if (repeats().signum() != 0) {
      terms.put("+ rows matched again", repeats());
    }
    int most = Math.max(0, Math.max(left.scale(), right.scale()));
    // Normalizing drops trailing zeros, and 12.5 was most likely 12.50.
    int scale = most == 1 ? 2 : Math.min(most, MOST_PADDED_DIGITS);
    Map<String, String> lines = new LinkedHashMap<>();
    terms.forEach(
        (label, term) -> {
          int digits = Math.max(scale, term.stripTrailingZeros().scale());
          lines.put(label, term.setScale(digits, RoundingMode.UNNECESSARY).toPlainString());
        });
    return lines;
  }

  /** Empty unless the sums leave something out. */
  public String note() {
    return notNumbers == 0
        ? ""
        : "The sums of '%s' leave out %s that cannot be added, such as text or NaN."
            .formatted(column, Phrases.count(notNumbers, "value"));
  }
}
