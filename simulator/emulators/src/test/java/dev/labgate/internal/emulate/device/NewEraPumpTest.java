package dev.labgate.internal.emulate.device;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.labgate.api.bench.Instruments;
import dev.labgate.api.bench.Role;
import dev.labgate.api.bench.Setting;
import dev.labgate.api.bench.Settings;
import dev.labgate.api.driver.Port;
import java.util.HexFormat;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NewEraPumpTest {
  private static final String SAFE_10_S = "020A30534146313063BE03";
  private static final String STATUS = "020530365303";
  private static final String RUN = "02083052554E440703";
  private static final String STOPPED = "0207303053AAA603";
  private static final String TIMED_OUT = "02093030413F54054003";

  private final TestBench bench =
      new TestBench(
          TestBench.device(
              "pump",
              Instruments.NEW_ERA_NE1000,
              Role.PUMP,
              Settings.NONE
                  .with(Setting.REAGENT, "acid")
                  .with(Setting.SYRINGE_MM, 26.59)
                  .with(Setting.DOSE_ERROR, 0)
                  .with(Setting.BOTTLE_ML, 10)));
  private final TestBench.Port port = bench.new Port("pump");
  private final String firstReply = ask("0VER");

  private String ask(String... requests) {
    return Stream.of(requests)
        .map(request -> port.send(request + "\r", 0.1).replaceAll("^\2(.*)\3$", "$1"))
        .collect(Collectors.joining(" "));
  }

  private String packet(String hex, double seconds) {
    String bytes = new String(HexFormat.of().parseHex(hex), ISO_8859_1);
    return HexFormat.of().withUpperCase().formatHex(port.send(bytes, seconds).getBytes(ISO_8859_1));
  }

  private double deliveredMl() {
    return bench.plant.truth().reagentMl("acid");
  }

  @Test
  void theFirstRequestGetsOnlyTheResetAlarm() {
    assertThat(firstReply).isEqualTo("00A?R");
    assertThat(ask("0 ver", "1VER", "")).isEqualTo("00SNE1000V3.934  00S");
  }

  @Test
  void theVolumesUnitFollowsTheDiameter() {
    assertThat(ask("VOL0.5", "VOL", "DIA26.59", "VOL", "VOLUL", "VOL"))
        .isEqualTo("00S 00S0.500UL 00S 00S0.500ML 00S 00S0.500UL");
  }

  @Test
  void aDoseEndsByItselfAndIsCounted() {
    assertThat(ask("DIA26.59", "RAT6MM", "VOL0.5", "RUN", "DIA10", "RAT1MM"))
        .isEqualTo("00S 00S 00S 00I 00I?NA 00I?NA");
    port.listen(6);
    assertThat(ask("DIS")).isEqualTo("00SI0.500W0.000ML");
    assertThat(deliveredMl()).isCloseTo(0.5, within(0.001));
  }

  @Test
  void aWrongDiameterGivesAWrongDose() {
    ask("RAT1MM", "VOL100", "RUN");
    port.listen(8);
    assertThat(ask("DIS")).isEqualTo("00SI100.0W0.000UL");
    assertThat(deliveredMl()).isCloseTo(0.1 * Math.pow(26.59 / 11.99, 2), within(0.001));
  }

  @Test
  void oneStopOnlyPauses() {
    ask("DIA26.59", "RAT6MM", "VOL0.5", "RUN");
    port.listen(2);
    assertThat(ask("STP", "RUN")).isEqualTo("00P 00I");
    port.listen(10);
    assertThat(deliveredMl()).isCloseTo(0.5, within(0.001));
    assertThat(ask("RUN", "STP", "STP", "STP")).isEqualTo("00I 00P 00S 00S?NA");
  }

  @ParameterizedTest
  @CsvSource({
    "RAT99MM, 00S?OOR",
    "VOL0.1234, 00S?OOR",
    "VOL12345, 00S?OOR",
    "SAF256, 00S?OOR",
    "XYZ, 00S?"
  })
  void whatItCannotDoIsRefused(String request, String reply) {
    assertThat(ask(request)).isEqualTo(reply);
  }

  @Test
  void inSafeModeItStopsWhenThePacketsDo() {
    assertThat(packet(SAFE_10_S, 1)).isEqualTo(STOPPED);
    assertThat(ask("RUN")).isEmpty();
    packet(RUN, 8);
    packet(STATUS, 8);
    assertThat(bench.plant.truth().pumpRunning()).isTrue();
    assertThat(packet("", 3)).isEqualTo(TIMED_OUT);
    assertThat(bench.plant.truth().pumpRunning()).isFalse();
    assertThat(packet(RUN, 1)).isEqualTo(TIMED_OUT);
    assertThat(packet(STATUS, 1)).isEqualTo(STOPPED);
  }

  @Test
  void safeModeOutlastsAPowerCutUntilItIsEnded() {
    packet(SAFE_10_S, 1);
    bench.fail("reboot:pump@0s");
    port.listen(3);
    assertThat(ask("VER")).isEmpty();
    assertThat(packet("020853414630554303", 1)).startsWith("02093030413F52");
    assertThat(packet("020853414630554303", 1)).isEqualTo("0230305303");
  }

  @Test
  void aBadOrInterruptedPacketDoesNothing() {
    assertThat(packet(RUN.replace("4407", "4408"), 1)).isEqualTo("023030533F434F4D03");
    assertThat(packet(RUN.substring(0, 8), 0.6) + packet(RUN.substring(8), 1)).isEmpty();
    assertThat(deliveredMl()).isZero();
  }

  @Test
  void itStallsAtTheEndOfTheSyringe() {
    ask("DIA26.59", "RAT20MM", "RUN");
    port.listen(40);
    assertThat(ask("", "")).isEqualTo("00A?S 00S");
  }
}
