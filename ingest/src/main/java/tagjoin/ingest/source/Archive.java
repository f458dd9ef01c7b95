package tagjoin.ingest.source;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.archivers.zip.ZipMethod;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.hadoop.fs.FSDataInputStream;
import tagjoin.common.message.TagjoinException;
import tagjoin.formats.codec.Damage;

/** An open zip archive. */
public final class Archive implements Closeable {
  private static final int MOST_ENTRIES = 100_000;
  private static final String ZIP = "zip";

  private final String name;
  private final ZipRecords records;
  private final ZipFile zip;
  private final List<ZipArchiveEntry> entries;

  /** A file in the archive, as its directory has it. */
  public record Entry(int position, String path, long bytes) {}

  public Archive(FSDataInputStream file, long bytes, String name) throws IOException {
    this.name = name;
    FileChannelAdapter channel = new FileChannelAdapter(file, bytes);
    this.records = new ZipRecords(channel);
    try {
      this.zip =
          ZipFile.builder().setSeekableByteChannel(channel).setIgnoreLocalFileHeader(true).get();
      this.entries = Collections.list(zip.getEntries());
      records.checkCount(entries.size());
      // Commons Compress skips leading bytes, taking them for a self-extracting program.
      if (zip.getFirstLocalFileHeaderOffset() > 0) {
        throw new IOException("its directory is that of another zip, in it or appended to it");
      }
    } catch (IOException | RuntimeException e) {
      file.close();
      throw Damage.of(name, ZIP, e);
    }
    if (entries.size() > MOST_ENTRIES) {
      zip.close();
      throw TagjoinException.unfitData(
          "%s has %,d entries, and the limit is %,d. Unpack it.",
          name, entries.size(), MOST_ENTRIES);
    }
  }

  /** Its files, by their paths. Throws if a name is damaged, or is there twice. */
  public List<Entry> files() {
    Map<String, Entry> files = new TreeMap<>();
    for (int i = 0; i < entries.size(); i++) {
      String path = pathOf(entries.get(i));
      if (!path.isEmpty()
          && !path.endsWith("/")
          && files.put(path, new Entry(i, path, entries.get(i).getSize())) != null) {
        throw TagjoinException.unfitData(
            "%s has two files called %s, and tagjoin cannot tell which to read. Create the zip"
                + " again with only one of them.",
            name, path);
      }
    }
    return List.copyOf(files.values());
  }

  /** Some programs for Windows write a path with backslashes. */
  private String pathOf(ZipArchiveEntry entry) {
    try {
      return records.nameOf(entry).replace('\\', '/').replaceFirst("^(\\.?/)+", "");
    } catch (IOException | RuntimeException e) {
      throw Damage.of(name, ZIP, e);
    }
  }

  public boolean has(String path) {
    return zip.getEntry(path) != null;
  }

  /**
   * Opens an entry. Reading it fails unless it has the size and checksum that the directory gives.
   */
  public InputStream open(int position, String shown) {
    ZipArchiveEntry entry = entries.get(position);
    if (entry.getGeneralPurposeBit().usesEncryption()) {
      throw TagjoinException.unfitData("%s has a password. Unpack %s first.", shown, name);
    }
    ZipMethod method = ZipMethod.getMethodByCode(entry.getMethod());
    // Commons Compress claims to read xz, but needs a library for it that is not bundled.
    if (!zip.canReadEntryData(entry) || method == ZipMethod.XZ) {
      throw TagjoinException.unfitData(
          "%s is compressed with %s, which cannot be read here. Unpack %s first, or zip it with"
              + " deflate.",
          shown,
          method == null ? "method " + entry.getMethod() : method.name().toLowerCase(Locale.ROOT),
          name);
    }
    try {
      return new DecompressedStream(new Verified(zip.getInputStream(entry), entry), shown, ZIP);
    } catch (IOException | RuntimeException e) {
      throw Damage.of(shown, ZIP, e);
    }
  }

  @Override
  public void close() throws IOException {
    zip.close();
  }

  /** Verifies an entry's size and checksum, which Commons Compress does not do. */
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
