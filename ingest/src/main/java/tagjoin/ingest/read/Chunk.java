package tagjoin.ingest.read;

import org.apache.hadoop.fs.Path;
import tagjoin.core.mapreduce.Item;
import tagjoin.ingest.listing.InputFile;

/**
 * A range of one file. Its task reads the records that start in the range, to their ends.
 *
 * @param number its place among all chunks, and the first half of its rows' origins
 * @param source an index into {@link IngestSettings#sources}
 * @param shape an index into {@link IngestSettings#shapes}
 * @param dataOffset where the file's rows start; this and the range count bytes of the text
 * @param end past the text's end for a file's last chunk
 */
public record Chunk(
    int number,
    int source,
    int shape,
    InputFile input,
    long dataOffset,
    long start,
    long end,
    long bytes)
    implements Item {
  @Override
  public Path file() {
    return input.path();
  }

  @Override
  public long cost() {
    return bytes < input.bytes() - dataOffset ? bytes : Item.super.cost();
  }
}
