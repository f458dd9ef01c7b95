package tagjoin.data.row;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tagjoin.data.bytes.ByteHash;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.bytes.Swar;
import tagjoin.data.bytes.Utf8;

class RowTest {
  private static List<String> randomValues(Random random, int width) {
    return Stream.generate(
            () ->
                random.nextInt(4) == 0
                    ? null
                    : "aé中😀,".substring(0, random.nextInt(4)).repeat(random.nextInt(7)))
        .limit(width)
        .collect(Collectors.toList());
  }

  private static byte[] bytesOf(Row row) {
    return Arrays.copyOfRange(row.bytes(), row.start(), row.end());
  }

  @Test
  void projectionPicksAnyColumnsInAnyOrder() {
    Random random = new Random(1);
    for (int round = 0; round < 5000; round++) {
      int width = 1 + random.nextInt(20);
      List<String> values = randomValues(random, width);
      int[] columns = random.ints(random.nextInt(8), Projection.NULL, width).toArray();
      List<String> wanted =
          Arrays.stream(columns)
              .mapToObj(c -> c == Projection.NULL ? null : values.get(c))
              .collect(Collectors.toList());

      assertThat(bytesOf(new Projection(columns, width).of(Row.of(values))))
          .isEqualTo(bytesOf(Row.of(wanted)));
    }
  }

  @Test
  void blockGivesBackItsRowsAndOrigins() throws IOException {
    Bytes block = new Bytes();
    for (int line = 0; line < 3; line++) {
      Row row = Row.of(List.of("x".repeat(line * 50_000), "y"));
      Block.add(block, row.view(row.bytes(), row.start(), row.end(), Origins.of(1, line)));
    }
    Origins origins =
        new Origins(
            List.of("a.csv"), List.of(new Origins.SplitStart(0, 2), new Origins.SplitStart(0, 40)));
    List<String> read = new ArrayList<>();
    Block.rowsTo(
            row -> read.add(origins.placeOf(row.origin()) + " " + row.values().get(0).length()))
        .accept(block);

    assertThat(read).containsExactly("a.csv:40 0", "a.csv:41 50000", "a.csv:42 100000");
  }

  @Test
  void packedBlocksGiveBackRowsOfAnyLengthAndOrigin() throws IOException {
    Random random = new Random(4);
    long[] distances = {0, 1, -1, (1 << 17) - 1, 1 << 17, Origins.of(1, 0)};
    int[] lengths = {0, 1, 20, (1 << 14) - 3, (1 << 14) - 2, (1 << 14) - 1};
    List<String> added = new ArrayList<>();
    List<String> read = new ArrayList<>();
    try (BlockBuilder blocks =
        new BlockBuilder(Block.rowsTo(row -> read.add(row.origin() + " " + row.values())))) {
      for (int i = 0; i < 3000; i++) {
        String value = "x".repeat(lengths[random.nextInt(lengths.length)]);
        long origin = Origins.of(2, 7) + distances[random.nextInt(distances.length)];
        Row own = Row.of(List.of(value));
        own.view(own.bytes(), own.start(), own.end(), origin);
        if (random.nextBoolean()) {
          blocks.accept(own);
          added.add(origin + " " + List.of(value));
        } else {
          blocks.accept(own, Row.of(List.of("y")));
          added.add(origin + " " + List.of(value, "y"));
        }
      }
    }

    assertThat(read).isEqualTo(added);
  }

  @Test
  void rowsThatFollowEachOtherTakeFourBytesMore() throws IOException {
    List<Integer> sizes = new ArrayList<>();
    Row row = Row.of(List.of("12345"));
    try (BlockBuilder blocks = new BlockBuilder(block -> sizes.add(block.length()))) {
      for (int line = 0; line < 100; line++) {
        blocks.accept(row.view(row.bytes(), row.start(), row.end(), Origins.of(3, line)));
      }
    }

    assertThat(sizes).containsExactly(100 * (4 + 6) + Block.SAVED_BY_PACKING);
  }

  @Test
  void startOfAFieldIsFoundFromAnyOfItsBytes() {
    Random random = new Random(5);
    for (int round = 0; round < 2000; round++) {
      Row row = Row.of(randomValues(random, 5));
      int from = Fields.skip(row.bytes(), 0, random.nextInt(3));
      for (int at = from, start = from; at < row.end(); at++) {
        assertThat(Fields.startOf(row.bytes(), from, at)).isEqualTo(start);
        start = row.bytes()[at] == Fields.END ? at + 1 : start;
      }
    }
  }

  @Test
  void hashSeesEveryByteOfItsRangeAndNoOther() {
    Random random = new Random(2);
    for (int length = 0; length < 70; length++) {
      byte[] bytes = new byte[100];
      random.nextBytes(bytes);
      long hash = ByteHash.of(bytes, 3, 3 + length);
      for (int at = 0; at < 80; at++) {
        byte[] changed = bytes.clone();
        changed[at] ^= (byte) (1 << random.nextInt(8));
        assertThat(ByteHash.of(changed, 3, 3 + length) != hash)
            .isEqualTo(at >= 3 && at < 3 + length);
      }
    }
  }

  @Test
  void wordTricksAgreeWithALoopOverBytes() {
    Random random = new Random(3);
    byte[] alphabet = {0, 1, ',', '-', 0x7F, (byte) 0x80, (byte) 0xAC, Fields.EMPTY, Fields.END};
    for (int round = 0; round < 20_000; round++) {
      byte[] bytes = new byte[16];
      IntStream.range(0, 16).forEach(i -> bytes[i] = alphabet[random.nextInt(alphabet.length)]);
      int end = random.nextInt(9);
      long commas = Swar.matches(Swar.word(bytes, 0), Swar.repeated(','));

      assertThat(Swar.count(commas))
          .isEqualTo(IntStream.range(0, 8).filter(i -> bytes[i] == ',').count());
      assertThat(Swar.first(commas))
          .isEqualTo(IntStream.range(0, 8).filter(i -> bytes[i] == ',').findFirst().orElse(8));
      assertThat(Fields.endsIn(Swar.word(bytes, 0)))
          .isEqualTo(Swar.matches(Swar.word(bytes, 0), Swar.repeated(Fields.END)));
      assertThat(Swar.contains(bytes, 0, end, Swar.repeated(',')))
          .isEqualTo(IntStream.range(0, end).anyMatch(i -> bytes[i] == ','));
    }
  }

  @Test
  void utf8CheckAgreesWithTheJdk() {
    Random random = new Random(4);
    int[] alphabet = {
      'a', 0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBF, 0xC1, 0xC2, 0xE0, 0xE4, 0xED, 0xF0, 0xF4, 0xF5, 0xFF
    };
    for (int round = 0; round < 100_000; round++) {
      byte[] bytes = new byte[random.nextInt(6)];
      IntStream.range(0, bytes.length)
          .forEach(i -> bytes[i] = (byte) alphabet[random.nextInt(alphabet.length)]);
      ByteBuffer in = ByteBuffer.wrap(bytes);
      boolean valid = !UTF_8.newDecoder().decode(in, CharBuffer.allocate(8), true).isError();

      assertThat(Utf8.firstInvalid(bytes, 0, bytes.length)).isEqualTo(valid ? -1 : in.position());
    }
  }

  @Test
  void onlyWholeValuesStandForNull() {
    Row cleared =
        new NullValues(List.of("NA", "\\N"))
            .clear(Row.of(List.of("NA", "NAN", "\\N", "x\\N", "NA")));

    assertThat(bytesOf(cleared))
        .isEqualTo(bytesOf(Row.of(Arrays.asList(null, "NAN", null, "x\\N", null))));
  }

  @Test
  void everyFieldOfARunOfRowsIsFound() {
    Random random = new Random(3);
    FieldStarts finder = new FieldStarts();
    for (int round = 0; round < 2000; round++) {
      int fields = 1 + random.nextInt(200);
      Row row = Row.of(randomValues(random, fields + 2));
      int[] starts =
          IntStream.rangeClosed(1, fields + 1)
              .map(field -> Fields.skip(row.bytes(), 0, field))
              .toArray();

      assertThat(finder.find(row.bytes(), starts[0], starts[fields], fields)).startsWith(starts);
    }
  }

  @Test
  void anyRunOfColumnsIsFoundEvenAnEmptyOne() {
    List<String> values = List.of("a", "a value of more than one word", "é", "1234567", "z");
    Row row = Row.of(values);
    for (int first = 0; first <= values.size(); first++) {
      for (int end = first; end <= values.size(); end++) {
        Row run = new ColumnRun(first, end, values.size()).in(row, new Row());

        assertThat(run.start()).isEqualTo(Row.of(values.subList(0, first)).length());
        assertThat(run.values()).isEqualTo(values.subList(first, end));
      }
    }
  }

  @Test
  void originKeepsItsPlaceWhenItInheritsAnAge() {
    Origins origins =
        new Origins(List.of("new.csv"), List.of(new Origins.SplitStart(0, 2)))
            .plusOpenRows(List.of("old.csv", "old.csv"), List.of(3, 1));
    long tonights = Origins.of(0, 5);
    long open = Origins.of(2, 9);

    long inherited = origins.atLeastAsOldAs(3, tonights);

    assertThat(Stream.of(tonights, open, inherited))
        .map(
            origin ->
                origins.placeOf(origin)
                    + " "
                    + origins.ageOf(origin)
                    + " "
                    + origins.isBrought(origin))
        .containsExactly("new.csv:7 0 false", "old.csv:9 1 true", "new.csv:7 3 false");
    assertThat(origins.asRead(inherited)).isEqualTo(tonights);
    assertThat(origins.atLeastAsOldAs(1, inherited)).isEqualTo(inherited);
  }
}
