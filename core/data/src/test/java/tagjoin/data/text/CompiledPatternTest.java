package tagjoin.data.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tagjoin.data.bytes.Bytes;

class CompiledPatternTest {
  private static final List<String> PIECES =
      List.of("", "0", "1", "3", "9", " ", ":", "/", "-", ".", "a", "P", "Z", "é");
  private static final List<ZoneId> ZONES =
      List.of(ZoneOffset.UTC, ZoneId.of("-03:30"), ZoneId.of("Europe/Paris"));

  @ParameterizedTest
  @ValueSource(
      strings = {
        "dd/MM/yyyy",
        "d-MMM-yy",
        "yyyyMMdd",
        "EEE, d MMMM yyyy",
        "yyyy年M月d日",
        "dd.MM.yyyy HH:mm 'Uhr'",
        "M/d/yyyy h:mm:ss a",
        "yyyyMMddHHmmssSSS",
        "yyyy-MM-dd-HH.mm.ss.SSSSSS",
        "yyyy-MM-dd'T'HH:mm:ssXXX",
        "dd/MMM/yyyy:HH:mm:ss Z",
        "yyyy-MM-dd HH:mm VV",
        "EEE MMM dd HH:mm:ss z yyyy",
        "yyyy-MM-dd[ HH:mm:ss[.S][XXX]]"
      })
  void whatItReadsIsWhatJavaTimeReads(String pattern) {
    Notation notation = new Notation(pattern, 1970, '.', null);
    DateTimeFormatter writer = DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH);
    Random random = new Random(1);
    int read = 0;
    for (int round = 0; round < 5000; round++) {
      Instant moment = Instant.ofEpochMilli(random.nextLong(3_000_000_000_000L));
      StringBuilder text = new StringBuilder(writer.format(moment.atZone(ZONES.get(round % 3))));
      for (int edit = random.nextInt(3); edit > 0; edit--) {
        int at = random.nextInt(text.length());
        text.replace(
            at,
            at + (random.nextInt(9) == 0 ? 20 : random.nextInt(2)),
            PIECES.get(random.nextInt(PIECES.size())));
        text.append(text.length() == 0 ? "0" : "");
      }
      if (DatePattern.of(notation).read(Cursor.of(text.toString()), new DateFields())) {
        read++;
        assertThat(momentOf(text.toString(), notation))
            .as("%s", text)
            .isEqualTo(momentOf(DatePattern.of(notation).inIso(text.toString()), null));
      }
    }

    assertThat(read).isGreaterThan(1000);
  }

  private static Object momentOf(String text, Notation notation) {
    Bytes bytes = Bytes.of(text == null ? "" : text);
    Moment moment = new Moment();
    return new MomentParser(notation).parse(bytes.array(), 0, bytes.length(), moment)
        ? moment.toDateTime()
        : "none";
  }
}
