package tagjoin.ingest.form;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.LineNumberReader;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.commons.io.input.ReaderInputStream;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.jspecify.annotations.Nullable;
import tagjoin.core.job.Compression;
import tagjoin.core.message.TagjoinException;
import tagjoin.core.storage.SteadyInput;
import tagjoin.ingest.listing.InputFile;

/**
 * What lies between a file's bytes and its text in UTF-8.
 *
 * @param markBytes the length of the byte order mark
 */
public record Packaging(Compression compression, String encoding, int markBytes) {
  /** A noncharacter, which marks where bytes were not in the encoding. */
  private static final char UNDECODABLE = '\uFFFF';

  static Packaging of(FileSystem fs, InputFile file, @Nullable String declared) throws IOException {
    Compression compression;
    try (InputStream in = SteadyInput.open(fs, file.path())) {
      compression = Magic.compression(in.readNBytes(Magic.BYTES));
    }
    ByteOrderMark mark;
    byte[] start;
    try (BOMInputStream in =
        BOMInputStream.builder()
            .setInputStream(new Packaging(compression, UTF_8.name(), 0).open(fs, file, 0))
            .setByteOrderMarks(
                ByteOrderMark.UTF_8,
                ByteOrderMark.UTF_16LE,
                ByteOrderMark.UTF_16BE,
                ByteOrderMark.UTF_32LE,
                ByteOrderMark.UTF_32BE)
            .get()) {
      mark = in.getBOM();
      start = in.readNBytes(Magic.BYTES);
    }
    Magic.refuseForeign(file, start);
    if (mark == null) {
      if (declared == null) {
        Magic.refuseZeros(file, start);
      }
      return new Packaging(compression, declared == null ? UTF_8.name() : declared, 0);
    }
    if (declared != null && !mark.getCharsetName().startsWith(declared)) {
      throw TagjoinException.unfitData(
          "%s starts with the byte order mark of %s, but 'encoding' says %s. Remove 'encoding'.",
          file.name(), mark.getCharsetName(), declared);
    }
    return new Packaging(compression, mark.getCharsetName(), mark.length());
  }

  /** Whether a position in the text is also one in the file, apart from the mark. */
  public boolean isSeekable() {
    return compression == Compression.NONE && isUtf8();
  }

  /**
   * The text as UTF-8, from {@code offset} bytes into it. Bytes that were UTF-8 already are not
   * checked.
   */
  public InputStream open(FileSystem fs, InputFile file, long offset) throws IOException {
    if (isSeekable()) {
      FSDataInputStream in = SteadyInput.open(fs, file.path());
      in.seek(markBytes + offset);
      return in;
    }
    InputStream text = unpack(fs, file);
    if (!isUtf8()) {
      Reader decoded = new InputStreamReader(text, Charset.forName(encoding).newDecoder());
      text =
          new ProxyInputStream(
              ReaderInputStream.builder().setReader(decoded).setCharset(UTF_8).get()) {
            @Override
            protected void handleIOException(IOException e) throws IOException {
              if (e instanceof CharacterCodingException) {
                throw notInEncoding(file, lineOfUndecodable(fs, file));
              }
              throw e;
            }
          };
    }
    IOUtils.skipFully(text, offset);
    return text;
  }

  public TagjoinException notInEncoding(InputFile file, long line) {
    return TagjoinException.unfitData(
        "%s: These bytes are not %s. Set the table's encoding, as in 'encoding: windows-1252' for"
            + " Excel's plain CSV, or save the file as UTF-8.",
        file.line(line), encoding);
  }

  private boolean isUtf8() {
    return encoding.equals(UTF_8.name());
  }

  private InputStream unpack(FileSystem fs, InputFile file) throws IOException {
    InputStream bytes = Unpacked.open(SteadyInput.open(fs, file.path()), compression, file.name());
    IOUtils.skipFully(bytes, markBytes);
    return bytes;
  }

  /** A strict decoder fails up to a buffer early, so the line takes another read. */
  private long lineOfUndecodable(FileSystem fs, InputFile file) throws IOException {
    CharsetDecoder marking =
        Charset.forName(encoding)
            .newDecoder()
            .onMalformedInput(CodingErrorAction.REPLACE)
            .onUnmappableCharacter(CodingErrorAction.REPLACE)
            .replaceWith(String.valueOf(UNDECODABLE));
    try (LineNumberReader text =
        new LineNumberReader(new InputStreamReader(unpack(fs, file), marking))) {
      int c = 0;
      while (c >= 0 && c != UNDECODABLE) {
        c = text.read();
      }
      return text.getLineNumber() + 1L;
    }
  }
}
