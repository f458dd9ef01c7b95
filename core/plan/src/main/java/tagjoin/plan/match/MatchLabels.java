package tagjoin.plan.match;

import java.util.Collections;
import java.util.List;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.bytes.Digits;
import tagjoin.data.row.Fields;
import tagjoin.data.row.Origins;
import tagjoin.data.row.Row;
import tagjoin.data.type.Column;

/**
 * Makes {@code _rule} and {@code _match}. The join appends them to each right row, and from there
 * they are columns like any other. A match is called after the place of its first right row, such
 * as "ledger.csv:17", which no other match has.
 */
public final class MatchLabels {
  public static final List<Column> COLUMNS =
      List.of(Column.string("_rule"), Column.string("_match"));

  private final boolean hasColumns;
  private final boolean writesMatch;
  private final Origins origins;
  private final Row rule;
  private final List<Bytes> fileNames;
  private final Bytes fields = new Bytes();
  private final Row labelled = new Row();

  /**
   * Rows get no labels unless the join {@code hasColumns} for them, and null for one that its
   * result does not have.
   */
  public MatchLabels(
      String rule, Origins origins, boolean hasColumns, boolean writesRule, boolean writesMatch) {
    this.hasColumns = hasColumns;
    this.writesMatch = writesMatch;
    this.origins = origins;
    this.rule = Row.of(Collections.singletonList(writesRule ? rule : null));
    this.fileNames = origins.files().stream().map(name -> Bytes.of(name + ":")).toList();
  }

  /**
   * A right row of the match whose first right row has the origin {@code first}. It is valid until
   * the next call.
   */
  public Row matched(Row right, long first) {
    if (!hasColumns) {
      return right;
    }
    fields.release();
    right.copyTo(fields);
    rule.copyTo(fields);
    if (writesMatch) {
      Bytes file = fileNames.get(origins.fileOf(first));
      fields.add(file.array(), 0, file.length());
      Digits.add(origins.lineOf(first), 1, fields);
    }
    fields.add(Fields.END);
    return labelled.view(fields, right.origin());
  }

  /** A right row with null in both columns. It is valid until the next call. */
  public Row unmatched(Row right) {
    if (!hasColumns) {
      return right;
    }
    fields.release();
    right.copyTo(fields);
    fields.add(Fields.END);
    fields.add(Fields.END);
    return labelled.view(fields, right.origin());
  }
}
