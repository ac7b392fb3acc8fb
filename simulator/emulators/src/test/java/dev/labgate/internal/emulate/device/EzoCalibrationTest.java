package dev.labgate.internal.emulate.device;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.labgate.api.bench.Instruments;
import dev.labgate.api.driver.Port;
import dev.labgate.internal.sim.ProbeModel;
import dev.labgate.internal.sim.PumpModel;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;

class EzoCalibrationTest {
  private final TestBench bench =
      new TestBench(
          TestBench.device("ph", Instruments.ATLAS_EZO_PH),
          TestBench.device("rtd", Instruments.ATLAS_EZO_RTD),
          TestBench.device("pump", Instruments.ATLAS_EZO_PMP));

  private TestBench.Port quiet(String name) {
    TestBench.Port port = bench.new Port(name);
    port.send("C,0\r", 2);
    return port;
  }

  private double read(TestBench.Port port, String name, double ph, double celsius) {
    ((ProbeModel) bench.plant.device(name)).dip(ph, celsius);
    port.listen(90);
    return Double.parseDouble(port.send("R\r", 1).split("\r", -1)[0]);
  }

  @Test
  void threePointsMendAWornElectrodeAndTheMidPointErasesTheOthers() {
    TestBench.Port port = quiet("ph");
    ((ProbeModel) bench.plant.device("ph")).wear(0.9, 0.2);
    assertThat(read(port, "ph", 4, 25)).isCloseTo(4.5, within(0.05));
    for (String point : List.of("mid,7.00", "low,4.00", "high,10.00")) {
      read(port, "ph", Double.parseDouble(point.split(",", -1)[1]), 25);
      assertThat(port.send("Cal," + point + "\r", 1)).isEqualTo("*OK\r");
    }
    assertThat(read(port, "ph", 5, 25)).isCloseTo(5, within(0.03));
    assertThat(port.send("Cal,?\r", 1)).isEqualTo("?Cal,3\r*OK\r");
    assertThat(port.send("Slope,?\r", 1))
        .matches("\\?Slope,(89|90)\\.\\d,(89|90)\\.\\d,-1\\d\\.\\d\\d\r\\*OK\r");
    read(port, "ph", 7, 25);
    port.send("Cal,mid,7.00\r", 1);
    assertThat(port.send("Cal,?\r", 1)).isEqualTo("?Cal,1\r*OK\r");
    assertThat(read(port, "ph", 4, 25)).isCloseTo(4.3, within(0.05));
  }

  @Test
  void aThermometerTakesOnePointUntilItIsCleared() {
    TestBench.Port port = quiet("rtd");
    read(port, "rtd", 7, 1);
    port.send("Cal,0.00\r", 1);
    assertThat(read(port, "rtd", 7, 40)).isCloseTo(39, within(0.15));
    port.send("Cal,clear\r", 1);
    assertThat(read(port, "rtd", 7, 40)).isCloseTo(40, within(0.2));
  }

  @Test
  void aPumpCorrectsItselfByItsLastDoseAndABeakerKeepsItOutOfTheVessel() {
    TestBench.Port port = quiet("pump");
    PumpModel pump = (PumpModel) bench.plant.device("pump");
    bench.fail("bias:pump@0s=-0.1");
    pump.divert(true);
    port.send("D,10.00\r", 10);
    assertThat(pump.beakerMl()).isCloseTo(9, within(0.2));
    port.send(String.format(Locale.ROOT, "Cal,%.2f\r", pump.beakerMl()), 1);
    pump.divert(true);
    assertThat(port.send("D,10.00\r", 10)).endsWith("*DONE,10.00\r");
    assertThat(pump.beakerMl()).isCloseTo(10, within(0.05));
    assertThat(bench.plant.truth().volumeMl()).isEqualTo(500);
  }
}
