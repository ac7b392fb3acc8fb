package dev.labgate.internal.emulate.device;

import static org.assertj.core.api.Assertions.assertThat;

import dev.labgate.api.bench.Instruments;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IkaHotplateTest {
  private final TestBench bench = new TestBench(TestBench.device("ika", Instruments.IKA_RCT));
  private final TestBench.Port port = bench.new Port("ika");

  private String ask(String request) {
    return port.send(request + " \r \n", 0.1);
  }

  @Test
  void repliesCarryTheirChannelAndEitherLineEndIsTaken() {
    assertThat(ask("IN_NAME") + port.send("IN_SP_4\r\n", 1)).isEqualTo("RCT digital\r\n0.0 4\r\n");
    assertThat(ask("IN_PV_2")).matches("2[45]\\.\\d 2\r\n");
  }

  @Test
  void settingsGetNoReplyAndTheSpeedRamps() {
    assertThat(ask("OUT_SP_4 1000") + ask("START_4") + port.listen(7)).isEmpty();
    assertThat(ask("IN_PV_4")).matches("6\\d\\d\\.0 4\r\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "in_name",
        "IN_PV_9",
        "OUT_WD2@19",
        "OUT_WD2@ 20",
        "OUT_WD1@0",
        "OUT_SP_4 2000",
        "OUT_SP_4 fast"
      })
  void whatItDoesNotTakeGetsSilenceAndChangesNothing(String request) {
    assertThat(ask(request) + ask("IN_SP_4")).isEqualTo("0.0 4\r\n");
  }

  @Test
  void theSecondWatchdogFallsBackWithoutAWordAndPollingDoesNotFeedIt() {
    ask("OUT_SP_4 300");
    assertThat(ask("OUT_SP_42@100") + ask("OUT_WD2@20")).isEqualTo("100.0 42\r\n20\r\n");
    port.listen(15);
    ask("OUT_WD2@20");
    assertThat(port.listen(19) + ask("IN_SP_4")).isEqualTo("300.0 4\r\n");
    assertThat(port.listen(2) + ask("IN_SP_4")).isEqualTo("100.0 4\r\n");
  }

  @Test
  void theFirstWatchdogStopsHeaterAndMotorAndCannotBeCancelled() {
    List.of("OUT_SP_1 200", "START_1", "OUT_SP_4 300", "START_4", "OUT_WD1@20", "OUT_WD2@0")
        .forEach(this::ask);
    port.listen(19);
    assertThat(bench.plant.truth().heating()).isTrue();
    port.listen(6);
    assertThat(bench.plant.truth().heating()).isFalse();
    assertThat(bench.plant.truth().stirRpm()).isZero();
  }
}
