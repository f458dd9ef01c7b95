package tagjoin.ingest.read;

import java.io.IOException;
import java.util.List;
import java.util.function.Supplier;
import tagjoin.core.format.BlockWriter;
import tagjoin.core.mapreduce.Task;
import tagjoin.core.message.Message;
import tagjoin.core.result.IngestedTable.RejectCause;
import tagjoin.core.row.Bytes;
import tagjoin.core.row.Fields;
import tagjoin.core.row.Row;

/** Where one task puts the rows and the rejected records of one source. */
public final class SourceWriter {
  /** What the task rejected. */
  public record Rejected(int source, long lines, List<RejectCause> causes) {}

  private final int source;
  private final BlockWriter rows;
  private final BlockWriter rejected;
  private final Rejects rejects = new Rejects();
  private long rejectedLines;

  SourceWriter(Task task, int source) {
    this.source = source;
    this.rows = task.blocks(rowsFolder(source));
    this.rejected = task.blocks(rejectedFolder(source));
  }

  public static String rowsFolder(int source) {
    return "table-" + source + "/rows";
  }

  public static String rejectedFolder(int source) {
    return "table-" + source + "/rejected";
  }

  void keep(Row row) throws IOException {
    rows.accept(row);
  }

  void reject(String reason, long origin, long lines, String text, Supplier<Message> problem)
      throws IOException {
    Bytes fields = new Bytes();
    Fields.add(fields, reason);
    Fields.add(fields, text);
    rejected.accept(new Row().view(fields, origin));
    rejects.add(reason, origin, problem);
    rejectedLines += lines;
  }

  Rejected close() throws IOException {
    rows.close();
    rejected.close();
    return new Rejected(source, rejectedLines, rejects.causes());
  }
}
