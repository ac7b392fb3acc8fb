package dev.labgate.internal.plc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.labgate.api.Poll;
import dev.labgate.api.Quality;
import dev.labgate.api.Reading;
import dev.labgate.api.bench.Device;
import dev.labgate.api.bench.Instruments;
import dev.labgate.api.bench.Link;
import dev.labgate.api.bench.Role;
import dev.labgate.api.bench.Settings;
import dev.labgate.api.driver.OpenDevice;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;

/** A sensor's registers, with the example values of its manual, and the driver on its lane. */
@Timeout(120)
abstract class ArcCase {
  final Map<Integer, int[]> blocks =
      new HashMap<>(
          Map.of(
              1032, words("5045 5548 304D 3433 0000 0000 0000 0000"),
              1312, words("3030 3130 3030 0031 0000 0000 0000 0000"),
              2090, words("1000 0000 CD0C 4080 0000 0000 0000 0000 0000 4160"),
              2410, words("0004 0000 DDE1 41C2 0000 0000 0000 C1A0 0000 4302")));
  OpenDevice opened;

  static int[] words(String hex) {
    return ByteBuffer.wrap(HexFormat.of().parseHex(hex.replace(" ", "")))
        .asCharBuffer()
        .chars()
        .toArray();
  }

  static Device device(Link link, Settings settings) {
    return new Device("probe", Instruments.HAMILTON_ARC_PH, Role.SENSOR, link, settings);
  }

  @AfterEach
  void close() {
    if (opened != null) {
      opened.close();
    }
  }

  Poll poll() {
    CompletableFuture<Poll> result = new CompletableFuture<>();
    opened.connection().sensor().read(result::complete);
    return result.join();
  }

  List<Reading> readings() {
    Poll poll = poll();
    assertThat(poll).isInstanceOf(Poll.Answered.class);
    return ((Poll.Answered) poll).readings();
  }

  void assertExampleValues() {
    List<Reading> readings = readings();
    assertThat(readings)
        .extracting(Reading::quantity)
        .isEqualTo(Instruments.HAMILTON_ARC_PH.reports());
    assertThat(readings).extracting(Reading::quality).containsOnly(Quality.GOOD);
    assertThat(readings.get(0).value()).isCloseTo(4.02503, within(1e-5));
    assertThat(readings.get(1).value()).isCloseTo(24.35834, within(1e-5));
  }
}
