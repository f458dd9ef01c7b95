package tagjoin.ingest.scan;

/**
 * Where a file's records lie, in the format's own unit: bytes of text, or Parquet's rows.
 *
 * @param end {@link #UNKNOWN} if only reading all of the file tells, which one task must then do
 * @param firstLine the line of the record at {@code start}
 * @param splittable whether a task can start anywhere in it
 */
public record RecordRange(long start, long end, long firstLine, boolean splittable) {
  public static final long UNKNOWN = -1;
}
