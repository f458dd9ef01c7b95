package tagjoin.join.match;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.BitSet;
import java.util.Random;
import org.junit.jupiter.api.Test;

class LazyBitsTest {
  @Test
  void agreesWithAPlainBitSet() {
    Random random = new Random(1);
    LazyBits lazy = new LazyBits();
    for (int round = 0; round < 50; round++) {
      BitSet plain = new BitSet();
      random.ints(random.nextInt(1_500), 0, 4_000).forEach(lazy::set);
      lazy.clear();
      for (int bit : random.ints(random.nextInt(1_500), 0, 4_000).toArray()) {
        lazy.set(bit);
        plain.set(bit);
      }
      for (int bit = 0; bit < 4_000; bit++) {
        assertEquals(plain.get(bit), lazy.get(bit), "round " + round + ", bit " + bit);
      }
    }
  }
}
