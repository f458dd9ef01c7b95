package tagjoin.report.advice;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import tagjoin.common.message.Message;
import tagjoin.common.message.SettingChange;
import tagjoin.data.key.How;
import tagjoin.data.key.KeyPart;
import tagjoin.data.text.Ignore;
import tagjoin.plan.JoinInput;
import tagjoin.spec.KeySpec;
import tagjoin.spec.Side;
import tagjoin.validate.findings.SideFindings;
import tagjoin.validate.findings.TopKeys;

/**
 * Notices keys that have a prefix on one side only, such as "CUST-000001" and "1". Such keys are
 * not near-miss candidates, so this works from the samples of unmatched keys, and cannot say how
 * many rows would match.
 */
final class PrefixAdvice {
  private static final Pattern PREFIXED = Pattern.compile("(\\p{L}\\D{0,19})(\\d+)");

  /** One side's prefix in one column of {@code on}, and whether leading zeros differ too. */
  private record Found(Side side, int column, String prefix, boolean padded) {}

  private final JoinSummary join;
  private final List<Found> prefixes = new ArrayList<>();

  PrefixAdvice(JoinSummary join) {
    this.join = join;
    for (Side side : Side.BOTH) {
      for (int column = 0; column < join.on().size(); column++) {
        find(side, column).ifPresent(prefixes::add);
      }
    }
  }

  List<Message> lines() {
    return prefixes.stream().map(this::tell).toList();
  }

  boolean explains(Side side, int column) {
    return prefixes.stream().anyMatch(found -> found.side() == side && found.column() == column);
  }

  private Optional<Found> find(Side side, int column) {
    JoinInput input = join.step().input(side);
    KeyPart part = input.key().get(column);
    List<Matcher> own = sample(side, column).stream().map(PREFIXED::matcher).toList();
    List<String> others = sample(side.other(), column);
    if (part.prefix() != null
        || part.how().isDate()
        || !input.columns().get(part.column()).type().isText()
        || own.isEmpty()
        || others.isEmpty()
        || !own.stream().allMatch(key -> key.matches() && key.group(1).equals(own.get(0).group(1)))
        || !others.stream().allMatch(StringUtils::isNumeric)) {
      return Optional.empty();
    }
    List<String> digits = own.stream().map(key -> key.group(2)).toList();
    Set<String> numbers =
        others.stream().map(PrefixAdvice::withoutZeros).collect(Collectors.toSet());
    // If other rows match, one "GUEST-7" beside an unused "8" is no evidence. Most of the numbers
    // must then occur on the other side.
    long found = digits.stream().map(PrefixAdvice::withoutZeros).filter(numbers::contains).count();
    boolean padded =
        Stream.concat(digits.stream(), others.stream()).anyMatch(key -> key.startsWith("0"));
    return join.findings().nothingMatches() || 2 * found > digits.size()
        ? Optional.of(new Found(side, column, own.get(0).group(1), padded))
        : Optional.empty();
  }

  private static String withoutZeros(String digits) {
    return StringUtils.stripStart(digits, "0");
  }

  private List<String> sample(Side side, int column) {
    SideFindings own = join.side(side);
    TopKeys keys =
        own.unreadableKeys().keys().isEmpty() ? own.unmatchedKeys() : own.unreadableKeys();
    return keys.keys().stream().map(key -> key.key().get(column).strip()).toList();
  }

  private Message tell(Found found) {
    String setting = join.onAsYaml(found.column(), fixedKey(found));
    return Message.of(
        "Unmatched keys of %s start with %s, and those of %s are bare numbers. If they count the"
            + " same things, %s.",
        join.nameOf(found.side()),
        Message.key(List.of(found.prefix())),
        join.nameOf(found.side().other()),
        SettingChange.ofJoin("on", Message.ofKeys(setting)).after("set"));
  }

  private String fixedKey(Found found) {
    KeySpec key = join.on().get(found.column());
    How now = join.step().left().key().get(found.column()).how();
    return key.withPrefix(found.side(), found.prefix())
        .asYaml(
            found.padded() && !now.isNumber()
                ? How.ignoring(Ignore.LEADING_ZEROS).and(now)
                : key.how());
  }
}
