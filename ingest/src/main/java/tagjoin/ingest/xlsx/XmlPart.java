package tagjoin.ingest.xlsx;

import com.fasterxml.aalto.stax.InputFactoryImpl;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import java.util.function.Supplier;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.ProxyInputStream;
import org.codehaus.stax2.XMLInputFactory2;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.TagjoinException;
import tagjoin.formats.codec.Damage;

/**
 * A cursor over the elements of one part, which starts on the root. It knows them by their local
 * names, which the usual format and Strict have in common.
 *
 * <pre>
 * for (int row = xml.depth(); xml.nextChild(row, "c"); ) { … }
 * </pre>
 */
final class XmlPart implements Closeable {
  private static final int DEEPEST = 100;
  private static final String COMPATIBILITY =
      "http://schemas.openxmlformats.org/markup-compatibility/2006";

  private final String fileName;
  private final Limit limit;
  private final InputStream in;
  private final XMLStreamReader xml;
  private int depth;
  private long bytesInPiece;

  /**
   * A few kilobytes can unpack to a gigabyte in one element, which the parser would hold.
   *
   * @param depth that of the elements that are held whole, such as rows. The root's is 1
   * @param bytes the most that one of them may have
   */
  record Limit(int depth, long bytes, Supplier<TagjoinException> refusal) {}

  XmlPart(InputStream content, String fileName, Limit limit) throws IOException {
    this.fileName = fileName;
    this.limit = limit;
    this.in = content;
    try {
      XMLInputFactory factory = new InputFactoryImpl();
      factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
      factory.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
      this.xml = factory.createXMLStreamReader(limited(content));
      nextChild(0);
    } catch (XMLStreamException | RuntimeException e) {
      content.close();
      throw damaged(e);
    }
  }

  private InputStream limited(InputStream content) {
    return new ProxyInputStream(content) {
      @Override
      protected void afterRead(int bytes) {
        bytesInPiece += Math.max(0, bytes);
        if (bytesInPiece > limit.bytes()) {
          throw limit.refusal().get();
        }
      }
    };
  }

  int depth() {
    return depth;
  }

  String name() {
    return xml.getLocalName();
  }

  boolean nextChild(int parent, String name) {
    while (nextChild(parent)) {
      if (name().equals(name)) {
        return true;
      }
    }
    return false;
  }

  /** Moves to the next child of the open element at depth {@code parent}. False at its end. */
  boolean nextChild(int parent) {
    try {
      while (depth >= parent) {
        int event = xml.next();
        if (event == XMLStreamConstants.END_ELEMENT && !isWrapper()) {
          depth--;
        } else if (event == XMLStreamConstants.START_ELEMENT && !isWrapper()) {
          if (++depth > DEEPEST) {
            throw new XMLStreamException("its elements are nested too deeply");
          }
          if (parent < limit.depth()) {
            bytesInPiece = 0;
          }
          if (depth == parent + 1 && !COMPATIBILITY.equals(xml.getNamespaceURI())) {
            return true;
          }
        }
      }
      return false;
    } catch (XMLStreamException | RuntimeException e) {
      throw damaged(e);
    }
  }

  /** Of AlternateContent, a reader that knows no extension takes what is in the Fallback. */
  private boolean isWrapper() {
    return COMPATIBILITY.equals(xml.getNamespaceURI()) && !name().equals("Choice");
  }

  /** Null if it is absent or empty. */
  @Nullable String attribute(String name) {
    for (int i = 0; i < xml.getAttributeCount(); i++) {
      if (xml.getAttributeLocalName(i).equals(name)) {
        String value = xml.getAttributeValue(i);
        return value.isEmpty() ? null : value;
      }
    }
    return null;
  }

  String attribute(String name, String ifAbsent) {
    return Objects.requireNonNullElse(attribute(name), ifAbsent);
  }

  boolean flag(String name) {
    String value = attribute(name);
    return "1".equals(value) || "true".equalsIgnoreCase(value);
  }

  int number(String name, int ifAbsent) {
    String value = attribute(name);
    try {
      return value == null ? ifAbsent : Integer.parseInt(value.strip());
    } catch (NumberFormatException e) {
      throw damaged(e);
    }
  }

  /** The element's text. The cursor is then at its end. */
  String text() {
    try {
      depth--;
      return xml.getElementText();
    } catch (XMLStreamException | RuntimeException e) {
      throw damaged(e);
    }
  }

  /** Reads the rest of the part, because its checksum is verified only at the end. */
  void finish() throws IOException {
    IOUtils.consume(in);
  }

  private RuntimeException damaged(Exception cause) {
    return Damage.of(fileName, "workbook", cause);
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
