package tagjoin.ingest.xlsx;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.IOUtils;
import tagjoin.common.message.Message;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.SettingChange;
import tagjoin.common.message.TagjoinException;
import tagjoin.ingest.listing.Partitions;
import tagjoin.ingest.source.Archive;
import tagjoin.ingest.source.Opener;
import tagjoin.ingest.source.SourceFile;
import tagjoin.storage.Storage;

/**
 * Opens the parts of a workbook's zip, follows the links between them, and limits the memory that
 * they take.
 */
final class WorkbookParts implements Closeable {
  /** A string takes up to this many times the bytes of its XML. */
  private static final int HEAP_PER_BYTE = 4;

  private static final int MARKUP_BYTES = 2 << 20;

  private final SourceFile file;
  private final Archive archive;
  private final Map<String, List<Archive.Entry>> byName;
  private final int maxRecordBytes;
  private final long room;
  private long held;

  /**
   * A link to a part. {@code kind} is the last word of its type, the only word that is the same in
   * Strict workbooks.
   */
  record Link(String id, String kind, String part) {}

  /** {@code memory} is the heap that a task can count on. */
  WorkbookParts(SourceFile file, Opener opener, int maxRecordBytes, long memory)
      throws IOException {
    this.file = file;
    this.archive =
        new Archive(
            opener.open(Storage.local(opener.onThisMachine(file))), file.bytes(), file.name());
    this.byName =
        archive.files().stream().collect(Collectors.groupingBy(entry -> keyOf(entry.path())));
    this.maxRecordBytes = maxRecordBytes;
    this.room = memory / HEAP_PER_BYTE;
  }

  /** Names of parts are caseless, and a link may spell one as a URL does. */
  private static String keyOf(String name) {
    return Partitions.unescaped(name).toLowerCase(Locale.ROOT);
  }

  SourceFile file() {
    return file;
  }

  /** Verifies the size and checksum of every part, whether or not the table needs it. */
  void check() throws IOException {
    for (Archive.Entry entry : archive.files()) {
      try (InputStream in = archive.open(entry.position(), file.name())) {
        IOUtils.consume(in);
      }
    }
  }

  boolean has(String name) {
    return byName.containsKey(keyOf(name));
  }

  /** For a part that is read a piece at a time: the elements at {@code depth}. */
  XmlPart stream(String name, int depth) throws IOException {
    return new XmlPart(
        archive.open(entry(name).position(), file.name()),
        file.name(),
        new XmlPart.Limit(depth, (long) maxRecordBytes + MARKUP_BYTES, this::tooLong));
  }

  /** As {@link #stream}, for a part whose content stays in memory. */
  XmlPart load(String name, int depth) throws IOException {
    hold(entry(name).bytes());
    return stream(name, depth);
  }

  /** Reserves memory for this many bytes of XML. Throws if the task has too little. */
  void hold(long bytes) {
    held += bytes;
    if (held > room) {
      throw TagjoinException.unfitData(
          "%s has at least %s of shared strings, styles and merged cells, and a task's memory holds"
              + " %s of them. Save the sheet as CSV, or raise the heap with JAVA_OPTS=-Xmx….",
          file.name(), Phrases.size(held), Phrases.size(room));
    }
  }

  /** The links of a part, or with an empty name those of the whole file. */
  List<Link> linksOf(String name) throws IOException {
    String folder = FilenameUtils.getPath(name);
    String part = folder + "_rels/" + name.substring(folder.length()) + ".rels";
    List<Link> links = new ArrayList<>();
    if (has(part)) {
      try (XmlPart xml = load(part, 2)) {
        while (xml.nextChild(1, "Relationship")) {
          String type = xml.attribute("Type", "");
          String target = xml.attribute("Target", "").replace('\\', '/');
          links.add(
              new Link(
                  xml.attribute("Id", ""),
                  type.substring(type.lastIndexOf('/') + 1),
                  resolve(folder, target)));
        }
        xml.finish();
      }
    }
    return links;
  }

  private static String resolve(String folder, String target) {
    String path = target.startsWith("/") ? target.substring(1) : folder + target;
    return Objects.requireNonNullElse(FilenameUtils.normalize(path, true), path);
  }

  /** The part that a link of this kind leads to, or else the one in the usual place. */
  Optional<String> find(List<Link> links, String kind, String usual) {
    return links.stream()
        .filter(link -> link.kind().equals(kind))
        .map(Link::part)
        .findFirst()
        .or(() -> Optional.of(usual).filter(this::has));
  }

  private Archive.Entry entry(String name) {
    List<Archive.Entry> found = byName.getOrDefault(keyOf(name), List.of());
    if (found.size() != 1) {
      throw malformed(
          Message.of(
              "its part %s is %s",
              Message.value(name), found.isEmpty() ? "missing" : "there twice"));
    }
    return found.get(0);
  }

  TagjoinException malformed(Message why) {
    return TagjoinException.unfitData(
        "%s is damaged, or is not an ordinary .xlsx workbook: %s. Fetch it again, or save it again"
            + " as .xlsx or CSV.",
        file.name(), why);
  }

  private TagjoinException tooLong() {
    return TagjoinException.unfitData(
        "%s has a row that is longer than the limit of %,d bytes. If that is right, %s.",
        file.name(),
        maxRecordBytes,
        SettingChange.ofTable("max_record_bytes", "BYTES")
            .inPlaceOf("raise the table's max_record_bytes"));
  }

  @Override
  public void close() throws IOException {
    archive.close();
  }
}
