package tagjoin.ingest.xlsx;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import tagjoin.core.row.Block;

/**
 * Copies a workbook without two things that the library cannot take. It looks through all earlier
 * array formulas for each cell, so they become plain ones. It does not know cells that hold a date
 * as ISO text, so they pass as errors, whose text it hands on.
 */
final class PlainSheets {
  private static final Pattern ARRAY =
      Pattern.compile("(<(?:\\w+:)?f\\s[^<>]*?\\bt=[\"'])array(?=[\"'])");
  private static final Pattern DATE =
      Pattern.compile("(<(?:\\w+:)?c\\s[^<>]*?\\bt=[\"'])d(?=[\"'])");

  private PlainSheets() {}

  /** A part's bytes, as characters, in pieces that do not cut a tag. Empty at the end. */
  static String nextPiece(InputStream part) throws IOException {
    StringBuilder piece =
        new StringBuilder(new String(part.readNBytes(Block.TARGET_BYTES), ISO_8859_1));
    for (int b = 0;
        b != '>' && piece.length() < 2 * Block.TARGET_BYTES && (b = part.read()) >= 0; ) {
      piece.append((char) b);
    }
    return piece.toString();
  }

  static boolean wouldChange(String piece) {
    return (piece.contains("array") && ARRAY.matcher(piece).find())
        || ((piece.contains("\"d\"") || piece.contains("'d'")) && DATE.matcher(piece).find());
  }

  static void copy(Path workbook, Path to) throws IOException {
    try (ZipFile in = new ZipFile(workbook.toFile());
        ZipOutputStream out =
            new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(to)))) {
      out.setLevel(Deflater.BEST_SPEED);
      for (ZipEntry entry : in.stream().toList()) {
        out.putNextEntry(new ZipEntry(entry.getName()));
        try (InputStream part = new BufferedInputStream(in.getInputStream(entry))) {
          for (String piece = nextPiece(part); !piece.isEmpty(); piece = nextPiece(part)) {
            String plain =
                DATE.matcher(ARRAY.matcher(piece).replaceAll("$1normal")).replaceAll("$1e");
            out.write(plain.getBytes(ISO_8859_1));
          }
        }
      }
    }
  }
}
