package tagjoin.validate.receipts;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.Phrases;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.key.KeyNormalizer;
import tagjoin.data.key.KeyPart;
import tagjoin.data.row.Fields;
import tagjoin.data.row.Projection;
import tagjoin.data.row.Row;
import tagjoin.data.text.DatePattern;
import tagjoin.data.text.Texts;
import tagjoin.plan.JoinInput;
import tagjoin.validate.diagnose.Reason;
import tagjoin.validate.diagnose.Unreadable;
import tagjoin.validate.findings.KeyCount;
import tagjoin.validate.findings.SideFindings;
import tagjoin.validate.findings.UnreadableValues;

/**
 * Writes one side's unmatched rows to {@code _unmatched}. For a key that cannot be parsed, it also
 * records the cause.
 */
public final class UnmatchedRowWriter implements Closeable {
  private static final int LONGEST_EXAMPLE = 200;

  private final SideFindings findings;
  private final List<KeyPart> parts;
  private final List<KeyNormalizer> normalizers;
  private final List<@Nullable DatePattern> patterns = new ArrayList<>();
  private final Projection keyAsWritten;
  private final Projection shown;
  private final ReceiptWriter file;
  private final boolean namesCandidates;
  private final Bytes fields = new Bytes();
  private final Row view = new Row();

  public UnmatchedRowWriter(
      JoinInput input, boolean namesCandidates, ReceiptWriter file, SideFindings findings) {
    this.namesCandidates = namesCandidates;
    this.findings = findings;
    this.parts = input.key();
    this.normalizers = parts.stream().map(KeyNormalizer::new).toList();
    parts.forEach(part -> patterns.add(DatePattern.of(part.notation())));
    this.keyAsWritten =
        new Projection(parts.stream().mapToInt(KeyPart::column).toArray(), input.width());
    this.shown = new Projection(IntStream.range(0, input.shown()).toArray(), input.width());
    this.file = file;
  }

  public void add(Row row, Reason reason, String candidates) throws IOException {
    if (reason == Reason.UNREADABLE && !parts.isEmpty()) {
      recordUnreadable(keyAsWritten.of(row).values(), row.origin());
    }
    Row line = shown.of(row);
    if (namesCandidates) {
      fields.release();
      Fields.add(fields, candidates.isEmpty() ? null : candidates);
      line.copyTo(fields);
      line = view.view(fields, row.origin());
    }
    file.add(reason.toString(), line);
  }

  private void recordUnreadable(List<String> key, long origin) {
    if (findings.unreadableKeys().mayKeep(1, origin)) {
      findings.unreadableKeys().add(new KeyCount(key, 1, 0, origin, 0));
    }
    for (int column = 0; column < key.size(); column++) {
      if (normalizers.get(column).canonical(key.get(column)) == null) {
        String value = Phrases.shortened(Texts.tidy(key.get(column)), LONGEST_EXAMPLE);
        Unreadable cause = Unreadable.of(parts.get(column), patterns.get(column), value);
        findings.addUnreadable(
            new UnreadableValues(column, cause, 1, origin, value, Unreadable.tellsOrder(value)));
      }
    }
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
