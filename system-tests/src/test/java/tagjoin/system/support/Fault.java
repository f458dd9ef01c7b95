package tagjoin.system.support;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.fs.Path;

/**
 * Numbers the changes that one run makes under a folder, or its looks at it, and spoils one of
 * them.
 */
public final class Fault {
  private static final String ID = "fault.id";
  private static final Map<String, Fault> ALL = new ConcurrentHashMap<>();

  /** How a change goes wrong. */
  public enum Kind {
    /** It and every later change fail, as if the process had died just before. */
    CRASH,
    /** It alone fails. */
    ERROR,
    /** It is made, but reports a failure. */
    LOST_ANSWER,
    /** The run sleeps just before it, without a heartbeat, until {@link #wake}. */
    SLEEP,
    /** What is numbered is not the changes but each stat, list, open and read, and one fails. */
    READ_ERROR
  }

  /** One change. */
  public interface Change<T> {
    T make() throws IOException;
  }

  private final String id = UUID.randomUUID().toString();
  private final String root;
  private final Kind kind;
  private int point;
  private String sleepsBefore = "";
  private final List<String> changes = new ArrayList<>();
  private final CompletableFuture<Void> reached = new CompletableFuture<>();
  private final CompletableFuture<Void> awake = new CompletableFuture<>();

  public Fault(Path root, Kind kind, int point) {
    this.root = root.toUri().getPath();
    this.kind = kind;
    this.point = point;
    ALL.put(id, this);
  }

  /** A sleep just before the first change that matches {@code pattern}. */
  public static Fault sleepingBefore(Path root, String pattern) {
    Fault fault = new Fault(root, Kind.SLEEP, Integer.MAX_VALUE);
    fault.sleepsBefore = pattern;
    return fault;
  }

  static Fault of(Configuration conf) {
    return ALL.get(conf.get(ID));
  }

  /** The settings under which a run meets this fault. */
  public Map<String, String> settings() {
    return Map.of(
        ID,
        id,
        "fs.file.impl",
        FaultyDisk.class.getName(),
        "fs.hdfs.impl",
        FaultyHdfs.class.getName(),
        "fs.hdfs.impl.disable.cache",
        "true",
        "fs.AbstractFileSystem.hdfs.impl",
        FaultyHdfs.ForFileContext.class.getName());
  }

  public synchronized List<String> changes() {
    return List.copyOf(changes);
  }

  public CompletableFuture<Void> reached() {
    return reached;
  }

  public void wake() {
    awake.complete(null);
  }

  /** Whether the process would seem dead from outside. */
  boolean isSilent() {
    return reached.isDone() && (kind == Kind.CRASH || (kind == Kind.SLEEP && !awake.isDone()));
  }

  <T> T around(String what, Path path, Change<T> change) throws IOException {
    return kind == Kind.READ_ERROR ? change.make() : spoil(what, path, change);
  }

  <T> T looking(String what, Path path, Change<T> look) throws IOException {
    return kind == Kind.READ_ERROR ? spoil(what, path, look) : look.make();
  }

  /** Opening a file is one look, and its first read another. */
  FSDataInputStream open(Path path, Change<FSDataInputStream> opening) throws IOException {
    FSDataInputStream file = looking("open", path, opening);
    return kind != Kind.READ_ERROR ? file : new FSDataInputStream(new Reading(path, file));
  }

  private final class Reading extends FSInputStream {
    private final Path path;
    private final FSDataInputStream file;
    private boolean begun;

    Reading(Path path, FSDataInputStream file) {
      this.path = path;
      this.file = file;
    }

    private int reading(Change<Integer> read) throws IOException {
      boolean first = !begun;
      begun = true;
      return first ? looking("read", path, read) : read.make();
    }

    @Override
    public int read() throws IOException {
      return reading(file::read);
    }

    @Override
    public int read(byte[] into, int start, int length) throws IOException {
      return reading(() -> file.read(into, start, length));
    }

    @Override
    public void seek(long position) throws IOException {
      file.seek(position);
    }

    @Override
    public long getPos() throws IOException {
      return file.getPos();
    }

    @Override
    public boolean seekToNewSource(long position) {
      return false;
    }

    @Override
    public void close() throws IOException {
      file.close();
    }
  }

  private <T> T spoil(String what, Path path, Change<T> change) throws IOException {
    if (!path.toUri().getPath().startsWith(root)) {
      return change.make();
    }
    boolean spared;
    synchronized (this) {
      int number = changes.size();
      changes.add(what + " " + path.toUri().getPath().substring(root.length()));
      point = number < point && changes.get(number).matches(sleepsBefore) ? number : point;
      spared = number < point || (number > point && kind != Kind.CRASH);
    }
    if (spared) {
      return change.make();
    }
    reached.complete(null);
    if (kind == Kind.SLEEP) {
      awake.join();
      return change.make();
    }
    if (kind == Kind.LOST_ANSWER) {
      change.make();
    }
    // This is how Java reports EIO and ESTALE.
    throw new FileSystemException(path.toString(), null, "A fault that the test made, at " + what);
  }

  /** Creating a file is one change, and writing to it another. */
  FSDataOutputStream create(Path file, Change<FSDataOutputStream> creation) throws IOException {
    return writing(file, around("create", file, creation));
  }

  /** Makes a file's content a change of its own, which happens when the file is closed. */
  private FSDataOutputStream writing(Path path, FSDataOutputStream file) throws IOException {
    if (!path.toUri().getPath().startsWith(root)) {
      return file;
    }
    return new FSDataOutputStream(
        new ByteArrayOutputStream() {
          private boolean closed;

          @Override
          public void close() throws IOException {
            if (closed) {
              return;
            }
            closed = true;
            try (file) {
              file.write(buf, 0, count / 2);
              file.hflush();
              around(
                  "write",
                  path,
                  () -> {
                    file.write(buf, count / 2, count - count / 2);
                    return null;
                  });
            }
          }
        },
        null);
  }
}
