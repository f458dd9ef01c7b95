package tagjoin.system.support;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;

/** Numbers the changes that one run makes under a folder, and spoils one of them. */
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
    SLEEP
  }

  /** One change. */
  public interface Change<T> {
    T make() throws IOException;
  }

  private final String id = UUID.randomUUID().toString();
  private final String root;
  private final Kind kind;
  private final int point;
  private final List<String> changes = new ArrayList<>();
  private final CompletableFuture<Void> reached = new CompletableFuture<>();
  private final CompletableFuture<Void> awake = new CompletableFuture<>();

  public Fault(Path root, Kind kind, int point) {
    this.root = root.toUri().getPath();
    this.kind = kind;
    this.point = point;
    ALL.put(id, this);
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
    if (!path.toUri().getPath().startsWith(root)) {
      return change.make();
    }
    int number;
    synchronized (this) {
      number = changes.size();
      changes.add(what + " " + path.toUri().getPath().substring(root.length()));
    }
    if (number < point || (number > point && kind != Kind.CRASH)) {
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
    throw new IOException("A fault that the test made, at " + what + " " + path);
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
