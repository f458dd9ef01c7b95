package tagjoin.ingest.columnar;

import tagjoin.common.message.Message;
import tagjoin.common.message.TagjoinException;
import tagjoin.ingest.source.SourceFile;

/** The errors for a used column whose values cannot be read rightly, although its file is whole. */
public final class UnreadableColumn {
  private UnreadableColumn() {}

  public static TagjoinException encrypted(SourceFile file, String column) {
    return TagjoinException.unfitData(
        "%s: Its column %s is encrypted, and cannot be read here. List the columns that you need in"
            + " 'select', without that one, or have it written without encryption.",
        file.name(), Message.name(column));
  }

  public static TagjoinException inUnknownZone(SourceFile file, String column, String zone) {
    return TagjoinException.unfitData(
        "%s: Its column %s was written in the time zone %s, which this Java does not know. Use a"
            + " newer Java, or have it written in UTC.",
        file.name(), Message.name(column), Message.value(zone));
  }
}
