package tagjoin.runtime.task;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class HeartbeatTest {
  @Test
  void beatsOnceInSoManyStepsAndWhenAsked() throws IOException {
    AtomicInteger beats = new AtomicInteger();
    Heartbeat heartbeat = new Heartbeat(beats::incrementAndGet);

    for (int step = 1; step < 3 * Heartbeat.STEPS; step++) {
      heartbeat.step();
    }
    assertThat(beats).hasValue(2);
    heartbeat.now();
    assertThat(beats).hasValue(3);
  }
}
