package tagjoin.ingest.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.LongUnaryOperator;
import tagjoin.common.message.Message;
import tagjoin.formats.csv.Dialect;
import tagjoin.ingest.footer.FooterFindings;
import tagjoin.ingest.footer.FooterLine;
import tagjoin.plan.result.RecordMessage;
import tagjoin.spec.TableSettings;

/** Finds the lines of a table's {@code footer} among a text's last records. */
public final class DeclaredFooter {
  private final List<FooterLine> lines;

  public DeclaredFooter(TableSettings settings, Dialect dialect) {
    lines = settings.footerLines().stream().map(line -> new FooterLine(line, dialect)).toList();
  }

  /** The records above the footer; all of them if it is not there. */
  public List<TextRecord> above(List<TextRecord> last) {
    return split(last, line -> line, new FooterFindings());
  }

  /**
   * Like {@link #above}, and also records in {@code findings} what the footer claims or why it is
   * missing.
   */
  List<TextRecord> split(
      List<TextRecord> last, LongUnaryOperator originOfLine, FooterFindings findings) {
    int first = last.size() - lines.size();
    List<FooterFindings.Claim> claims = new ArrayList<>();
    for (int i = lines.size() - 1; i >= 0; i--) {
      if (first + i < 0) {
        return last;
      }
      TextRecord record = last.get(first + i);
      long origin = originOfLine.applyAsLong(record.line());
      Optional<List<FooterFindings.Claim>> match = lines.get(i).match(record.values(), origin);
      if (match.isEmpty()) {
        Message text = Message.value(record.text());
        Message why = Message.of("This line, %s, is not the footer's %s", text, lines.get(i));
        findings.missing(new RecordMessage(origin, why));
        return last;
      }
      claims.addAll(0, match.get());
    }
    findings.found(claims);
    return last.subList(0, first);
  }

  /** Whether a record is any one of its lines. */
  public boolean has(TextRecord record) {
    return lines.stream().anyMatch(line -> line.match(record.values(), 0).isPresent());
  }
}
