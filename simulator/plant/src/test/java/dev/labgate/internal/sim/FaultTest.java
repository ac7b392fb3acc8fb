package dev.labgate.internal.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.labgate.api.bench.Bench;
import dev.labgate.api.bench.Device;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class FaultTest {
  private final Bench bench = Benches.reference();

  @Test
  void readsAFaultAsPeopleTypeIt() {
    assertThat(Fault.parse(" Stuck_On : acid-pump @ 1.5 MIN "))
        .isEqualTo(Fault.of(FaultKind.STUCK_ON, "acid-pump", 90));
    assertThat(Fault.parse("offset:second-probe/temperature_c@2h=-5"))
        .isEqualTo(new Fault(FaultKind.OFFSET, "second-probe", "temperature_c", 7200, -5));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "timeout | KIND:DEVICE@TIME",
        "melt:valve@1s | the kinds are frozen, offset",
        "timeout:valve@20 | and a unit",
        "timeout:valve@-1s | is not a time",
        "timeout:valve@99999999h | time must be from 0",
        "offset:thermometer@1s=0,5 | a point for decimals",
        "offset:thermometer@1s=NaN | is not a size",
        "offset:thermometer@1s=5% | is not a size",
        "jammed:stirrer@1s=2 | takes no size",
        "lost:valve@1s=30 | from 0 to 1",
        "timeout:pump@1s | it has thermostat, thermometer",
        "blocked:valve@1s | applies to acid-pump, base-pump",
        "offset:ph-meter/bath_c@1s | one of [ph]",
        "reboot:ph-meter/ph@1s | takes no quantity"
      })
  void saysWhatIsWrong(String text, String message) {
    assertThatThrownBy(() -> Fault.parse(text).check(bench))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @EnumSource(FaultKind.class)
  void everyDrawnFaultFitsItsBenchAndParsesBack(FaultKind kind) {
    SplittableRandom random = new SplittableRandom(6);
    assertThat(kind.devices(bench)).isNotEmpty();
    for (Device device : kind.devices(bench)) {
      for (int i = 0; i < 20; i++) {
        Fault fault = Fault.draw(kind, device, random.nextDouble(1000), random);
        fault.check(bench);
        assertThat(Fault.parse(fault.toString())).isEqualTo(fault);
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "offset,thermometer,10",
    "jump,ph-meter,2",
    "drift,thermostat,1",
    "drift,ph-meter,0.1",
    "bias,acid-pump,0.3"
  })
  void drawnSizesFillTheirRangeEitherWay(String kind, String device, double largest) {
    SplittableRandom random = new SplittableRandom(7);
    double[] sizes = new double[500];
    Arrays.setAll(
        sizes,
        unused ->
            Fault.draw(FaultKind.parse(kind), bench.device(device).orElseThrow(), 0, random)
                .size());
    assertThat(Arrays.stream(sizes).min().orElseThrow()).isBetween(-largest, -0.95 * largest);
    assertThat(Arrays.stream(sizes).max().orElseThrow()).isBetween(0.95 * largest, largest);
  }

  @Test
  void theManualDescribesEveryKind() throws IOException {
    String manual =
        Files.readString(Path.of(System.getProperty("labgate.root"), "docs", "simulator.md"));
    for (FaultKind kind : FaultKind.values()) {
      assertThat(manual).contains("`" + kind.key() + "`");
    }
  }
}
