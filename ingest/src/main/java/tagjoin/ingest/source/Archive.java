package tagjoin.ingest.source;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.hadoop.fs.FSDataInputStream;
import tagjoin.core.message.TagjoinException;

/** An open zip archive. */
public final class Archive implements Closeable {
  private static final int MOST_ENTRIES = 100_000;
  private static final String ZIP = "zip";

  private final String name;
  private final ZipFile zip;
  private final List<ZipArchiveEntry> entries;

  /** A file in the archive, as its directory has it. */
  public record Entry(int position, String path, long bytes) {}

  public Archive(FSDataInputStream file, long bytes, String name) throws IOException {
    this.name = name;
    try {
      this.zip =
          ZipFile.builder()
              .setSeekableByteChannel(new FileChannelAdapter(file, bytes))
              .setIgnoreLocalFileHeader(true)
              .get();
    } catch (IOException | RuntimeException e) {
      file.close();
      throw Unpacked.damaged(name, ZIP, e);
    }
    this.entries = Collections.list(zip.getEntries());
    if (entries.size() > MOST_ENTRIES) {
      zip.close();
      throw TagjoinException.unfitData(
          "%s has %,d entries, and the limit is %,d. Unpack it.",
          name, entries.size(), MOST_ENTRIES);
    }
  }

  /** Its files, by their paths. Some programs for Windows write those with backslashes. */
  public List<Entry> files() {
    return IntStream.range(0, entries.size())
        .mapToObj(
            i ->
                new Entry(
                    i,
                    entries.get(i).getName().replace('\\', '/').replaceFirst("^(\\.?/)+", ""),
                    entries.get(i).getSize()))
        .filter(entry -> !entry.path().isEmpty() && !entry.path().endsWith("/"))
        .sorted(Comparator.comparing(Entry::path))
        .toList();
  }

  public boolean has(String path) {
    return zip.getEntry(path) != null;
  }

  /**
   * The content, which ends in a failure unless it has the size and checksum that the directory
   * gives.
   */
  public InputStream open(int position, String shown) {
    ZipArchiveEntry entry = entries.get(position);
    if (!zip.canReadEntryData(entry)) {
      throw TagjoinException.unfitData(
          "%s has a password, or a compression that cannot be read here. Unpack %s first.",
          shown, name);
    }
    try {
      return new Unpacked(new Verified(zip.getInputStream(entry), entry), shown, ZIP);
    } catch (IOException | RuntimeException e) {
      throw Unpacked.damaged(shown, ZIP, e);
    }
  }

  @Override
  public void close() throws IOException {
    zip.close();
  }

  /** The library checks neither. */
  private static final class Verified extends ProxyInputStream {
    private final ZipArchiveEntry entry;
    private long bytes;

    Verified(InputStream content, ZipArchiveEntry entry) {
      super(new CheckedInputStream(content, new CRC32()));
      this.entry = entry;
    }

    @Override
    public long skip(long count) throws IOException {
      return IOUtils.skip(this, count);
    }

    @Override
    protected void afterRead(int read) throws IOException {
      bytes += Math.max(0, read);
      if (bytes > entry.getSize()
          || (read < 0
              && (bytes < entry.getSize()
                  || ((CheckedInputStream) in).getChecksum().getValue() != entry.getCrc()))) {
        throw new IOException("its size or checksum is wrong");
      }
    }
  }
}
