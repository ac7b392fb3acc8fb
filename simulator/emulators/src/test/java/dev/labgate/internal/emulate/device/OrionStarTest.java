package dev.labgate.internal.emulate.device;

import static org.assertj.core.api.Assertions.assertThat;

import dev.labgate.api.bench.Instruments;
import dev.labgate.api.driver.Port;
import org.junit.jupiter.api.Test;

class OrionStarTest {
  private final TestBench bench = new TestBench(TestBench.device("orion", Instruments.ORION_STAR));
  private final TestBench.Port port = bench.new Port("orion");

  @Test
  void aMeasurementComesBetweenThePaddedEchoAndThePrompt() {
    assertThat(port.send("getmeas\r\n", 2))
        .matches(
            "getmeas {9}\r\n\r\n\rA215 pH,X51250,3.04,ABCDE,[^,]+,---,CH-1,pH,(6\\.99|7\\.0[01]),pH,-?0\\.\\d, mV,2[45]\\.\\d,C,99.1,%,M100,#1\n\r\r> ");
    assertThat(port.send("\r", 1)).isEqualTo("\r> ");
  }

  @Test
  void itHearsNothingBeforeItsPrompt() {
    assertThat(port.send("GETMEAS\r", 0.5) + port.send("SYSTEM\r", 2)).doesNotContain("SYSTEM");
  }

  @Test
  void aBrokenElectrodeGivesNoNumber() {
    bench.fail("error-value:orion/ph@0s");
    assertThat(port.send("GETMEAS\r", 2)).contains("pH,---,pH");
  }
}
