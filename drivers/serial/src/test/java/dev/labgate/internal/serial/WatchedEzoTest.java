package dev.labgate.internal.serial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.labgate.api.bench.Instrument;
import dev.labgate.api.bench.Instruments;
import org.junit.jupiter.api.Test;

/** Circuits that are opened to be read and nothing more. */
class WatchedEzoTest extends WireCase {
  private void watch(Instrument instrument, Script answering) {
    open(instrument, answering);
    opened.leaveAsFound();
  }

  @Test
  void aCircuitIsLeftInContinuousMode() {
    watch(
        Instruments.ATLAS_EZO_RTD,
        Script.rtd().on("S,?", "24.000\r?S,c\r*OK\r").on("R", "25.000\r25.104\r*OK\r"));
    assertThat(values()).containsExactly(25.104);
    assertThat(values()).containsExactly(25.104);
    assertThat(script.heard).containsExactly("i", "S,?", "R", "R");
  }

  @Test
  void acknowledgementsAreLeftOff() {
    watch(
        Instruments.ATLAS_EZO_RTD,
        new Script().on("i", "?i,RTD,2.01\r").on("S,?", "?S,c\r").on("R", "25.104\r"));
    assertThat(values()).containsExactly(25.104);
    assertThat(script.heard).containsExactly("i", "S,?", "R");
  }

  @Test
  void thePhIsCompensatedHereAndNotInTheCircuit() {
    watch(Instruments.ATLAS_EZO_PH, Script.ph().on("T,?", "?T,25.0\r*OK\r"));
    opened.connection().sensor().compensate(50);
    assertThat(values().get(0)).isCloseTo(9.362, within(0.001));
    assertThat(script.heard).containsExactly("i", "T,?", "R");
  }
}
