package tagjoin.ingest.source;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.UUID;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.function.IOSupplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.TagjoinException;
import tagjoin.formats.codec.Damage;
import tagjoin.formats.parquet.read.ParquetFile;
import tagjoin.ingest.listing.InputFile;
import tagjoin.storage.RetryingInput;
import tagjoin.storage.Storage;

/**
 * Opens source files, one after another. It caches the last archive, local copy, magic bytes and
 * Parquet footer, because the next call is usually about the same file.
 */
public final class Opener implements Closeable {
  private final Configuration conf;
  private final java.nio.file.Path scratch;
  private final LastValueCache<InputFile, Archive> archive = new LastValueCache<>(Archive::close);
  private final LastValueCache<SourceFile, java.nio.file.Path> copy =
      new LastValueCache<>(Files::delete);
  private final LastValueCache<SourceFile, byte[]> start = new LastValueCache<>(bytes -> {});

  private final LastValueCache<SourceFile, ParquetFile> parquet =
      new LastValueCache<>(ParquetFile::close);

  /** The value for the last key that was asked for. */
  private static final class LastValueCache<K, V> implements Closeable {
    private final IOConsumer<V> release;
    private @Nullable K key;
    private @Nullable V value;

    LastValueCache(IOConsumer<V> release) {
      this.release = release;
    }

    V get(K wanted, IOSupplier<V> fetch) throws IOException {
      if (value == null || !wanted.equals(key)) {
        close();
        value = fetch.get();
        key = wanted;
      }
      return value;
    }

    @Override
    public void close() throws IOException {
      V last = value;
      value = null;
      if (last != null) {
        release.accept(last);
      }
    }
  }

  public Opener(Configuration conf, java.nio.file.Path scratch) {
    this.conf = conf;
    this.scratch = scratch;
  }

  public Configuration conf() {
    return conf;
  }

  public FileSystem fsOf(Path path) throws IOException {
    return Storage.of(path, conf);
  }

  public InputStream open(SourceFile file, long offset) throws IOException {
    Integer entry = file.entry();
    if (entry == null) {
      FSDataInputStream in = open(file.input().content());
      in.seek(offset);
      return in;
    }
    InputStream in = archive(file.input()).open(entry, file.name());
    IOUtils.skipFully(in, offset);
    return in;
  }

  public FSDataInputStream open(Path path) throws IOException {
    return RetryingInput.open(fsOf(path), path);
  }

  /** The bytes that {@link MagicBytes} looks at. */
  public byte[] start(SourceFile file) throws IOException {
    return start.get(
        file,
        () -> {
          try (InputStream in = open(file, 0)) {
            return in.readNBytes(MagicBytes.BYTES);
          }
        });
  }

  Archive archive(InputFile file) throws IOException {
    return archive.get(file, () -> new Archive(open(file.content()), file.bytes(), file.name()));
  }

  /**
   * Opens a Parquet file, and keeps it open for its next split, since a footer is slow to parse.
   */
  public ParquetFile parquet(SourceFile file) throws IOException {
    return parquet.get(
        file,
        () -> {
          Path path = asWholeFile(file);
          try {
            return new ParquetFile(fsOf(path), path);
          } catch (ParquetFile.Encrypted e) {
            throw TagjoinException.unfitData(
                "%s is encrypted Parquet, which cannot be read here. Have it written without"
                    + " encryption.",
                file.name());
          } catch (IOException | RuntimeException e) {
            // parquet-java throws all kinds at a damaged file.
            throw Damage.of(file.name(), "Parquet", e);
          }
        });
  }

  /** A path for a format that needs random access. An archive's entry is unpacked first. */
  public Path asWholeFile(SourceFile file) throws IOException {
    return file.entry() == null ? file.input().content() : Storage.local(onThisMachine(file));
  }

  public java.nio.file.Path onThisMachine(SourceFile file) throws IOException {
    if (file.entry() == null && Storage.isLocal(file.input().content())) {
      return Storage.asLocal(file.input().content());
    }
    return copy.get(
        file,
        () -> {
          if (file.bytes() > Files.getFileStore(scratch).getUsableSpace()) {
            throw TagjoinException.broken(
                "%s must be copied to %s to be read, and its %s do not fit there. Free some room,"
                    + " or set JAVA_OPTS=-Djava.io.tmpdir=DIR.",
                file.name(), scratch, Phrases.size(file.bytes()));
          }
          java.nio.file.Path local = scratch.resolve("copy-" + UUID.randomUUID());
          try (InputStream in = open(file, 0)) {
            Files.copy(in, local);
          }
          return local;
        });
  }

  @Override
  public void close() throws IOException {
    try (archive;
        copy) {
      parquet.close();
    }
  }
}
