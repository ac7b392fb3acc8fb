package dev.labgate.internal.emulate.device;

import static org.assertj.core.api.Assertions.assertThat;

import dev.labgate.api.bench.Instruments;
import dev.labgate.api.bench.Role;
import dev.labgate.api.bench.Setting;
import dev.labgate.api.bench.Settings;
import dev.labgate.api.driver.Port;
import org.junit.jupiter.api.Test;

class ViciValveTest {
  private TestBench bench = new TestBench(TestBench.device("vici", Instruments.VICI_VALVE));
  private TestBench.Port port = bench.new Port("vici");

  @Test
  void aMoveIsNotAcknowledgedAndTakesTime() {
    assertThat(port.send("GOB\rCP\r", 1)).isEqualTo("\0Position is \"A\"\r");
    assertThat(port.send("LG0\rCP\rAM\r", 1)).isEqualTo("CPB\rAM1\r");
    assertThat(bench.plant.truth().valveOpen()).isTrue();
  }

  @Test
  void itStaysWhereItIsThroughAPowerCutAndSaysSoWhenStuck() {
    port.send("LG0\rGOB\r", 1);
    bench.fail("reboot:vici@0s");
    bench.fail("stuck:vici@0s");
    port.listen(3);
    port.send("GOA\r", 1);
    assertThat(port.send("CP\r", 1)).isEqualTo("CPB\r");
  }

  @Test
  void aTimedMoveComesBackByItself() {
    port.send("DT2000\rTT\r", 1);
    assertThat(bench.plant.truth().valveOpen()).isTrue();
    port.listen(2);
    assertThat(bench.plant.truth().valveOpen()).isFalse();
  }

  @Test
  void aSelectorPassesThePortsBetween() {
    bench =
        new TestBench(
            TestBench.device(
                "vici",
                Instruments.VICI_VALVE,
                Role.VALVE,
                Settings.NONE.with(Setting.CLOSED_POSITION, "1").with(Setting.OPEN_POSITION, "2")));
    port = bench.new Port("vici");
    port.send("GO3\r", 0.15);
    assertThat(bench.plant.truth().valveOpen()).isTrue();
    port.listen(1);
    assertThat(port.send("CP\r", 1)).isEqualTo("Position is  = 3\r");
    assertThat(bench.plant.truth().valveOpen()).isFalse();
  }
}
