package tagjoin.formats.csv;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tagjoin.data.bytes.Bytes;

class UnquotedRunDecoderTest {
  @ParameterizedTest
  @ValueSource(chars = {',', '\t', '|', '\u001e'})
  void copiesUpToTheFirstByteThatIsNotPlain(char delimiter) {
    Random random = new Random(delimiter);
    UnquotedRunDecoder run =
        new UnquotedRunDecoder((byte) delimiter, new Punctuation(Dialect.of(delimiter)));
    // Neighbours of the bytes that matter, which a borrow or a carry could confuse with them.
    String plain = "a!#[]+-\t\u0010\u007f " + delimiter + delimiter;
    for (int round = 0; round < 20_000; round++) {
      String start =
          round == 0
              ? ("" + delimiter).repeat(300)
              : random
                  .ints(random.nextInt(round % 10 == 0 ? 300 : 30), 0, plain.length())
                  .mapToObj(at -> "" + plain.charAt(at))
                  .collect(joining());
      Bytes in = new Bytes();
      in.add(
          ("x\n" + start + "\n\r\"\\é中".charAt(round % 6) + delimiter + "rest\n").getBytes(UTF_8));
      byte[] out = new byte[in.length() + 16];

      int copied = run.copy(in.array(), 2, out) - 2;

      String wanted = start.substring(0, Math.min(248, start.length()));
      assertThat(new String(out, 0, copied, ISO_8859_1))
          .isEqualTo(wanted.replace(delimiter, '\u00ff'));
      assertThat(run.delimitersPassed())
          .isEqualTo(wanted.chars().filter(c -> c == delimiter).count());
    }
  }
}
