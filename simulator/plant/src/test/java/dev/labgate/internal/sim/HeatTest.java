package dev.labgate.internal.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.labgate.api.Command;
import dev.labgate.api.Quantity;
import dev.labgate.api.bench.Setting;
import dev.labgate.api.bench.Settings;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HeatTest {
  private static final double VESSEL_J_PER_K = 500 * 4.18;

  @Test
  void theHeatPutInIsTheHeatStoredPlusTheHeatLost() {
    VirtualScheduler clock = new VirtualScheduler();
    Physics physics = new Physics(Benches.withoutCutoffs(), clock, new Noise(1), Lab.STEADY);
    ThermostatModel bath = physics.thermostats[0];
    Vessel vessel = physics.vessel;
    bath.obey(new Command.SetTemperature(55));
    physics.stirrers[0].obey(new Command.SetStir(300));
    double supplied = 0;
    double lost = 0;
    for (int step = 0; step < 4000; step++) {
      if (step == 2000) {
        bath.setSetpoint(40);
      }
      clock.runFor(0.5);
      double percent = bath.powerPercent();
      supplied += 0.5 * percent / 100 * (percent > 0 ? 2000 : 320);
      lost += 0.5 * (0.5 * (vessel.liquidC() - 25) + 2 * (bath.bathC() - 25));
    }
    double stored =
        4.18
            * (3000 * (bath.bathC() - 25)
                + 250 * (vessel.jacketC() - 25)
                + 500 * (vessel.liquidC() - 25));
    assertThat(stored).isGreaterThan(200_000);
    assertThat(stored + lost).isCloseTo(supplied, within(supplied * 1e-3));
  }

  @ParameterizedTest
  @CsvSource({"300,false,8,0.5", "0,false,3,0.5", "300,true,8,1"})
  void theLiquidSettlesWhereTransferMeetsLoss(
      double rpm, boolean purge, double transfer, double loss) {
    Lab lab = new Lab(Benches.withoutCutoffs()).heatTo(50);
    lab.send("stirrer", new Command.SetStir(rpm));
    lab.send("valve", purge ? new Command.SwitchOn(0) : new Command.Stop());
    assertThat(lab.pass(100).truth.settled()).isFalse();
    assertThat(lab.pass(6000).truth.temperatureC())
        .isCloseTo(25 + 25 * transfer / (transfer + loss), within(0.03));
    assertThat(lab.truth.settled()).isTrue();
  }

  @Test
  void theBathRisesAtItsHeatersPaceAndHoldsItsSetpointClosely() {
    Lab lab = Lab.stirred().heatTo(55).pass(100);
    assertThat(lab.read("thermostat", Quantity.BATH))
        .isCloseTo(25 + 100 * 2000 / (3250 * 4.18), within(0.7));
    double[] bath = lab.series("thermostat", Quantity.BATH, 600);
    assertThat(Arrays.stream(bath).max().orElseThrow()).isLessThan(55.3);
    assertThat(bath[599]).isCloseTo(55, within(0.06));
  }

  @Test
  void theJacketsHeatStillArrivesAfterAStop() {
    Lab lab = Lab.stirred().heatTo(80).pass(300);
    lab.send("thermostat", new Command.Stop());
    double atStop = lab.truth.temperatureC();
    assertThat(lab.truth.settled()).isFalse();
    while (!lab.truth.settled()) {
      lab.pass(1);
    }
    double peak = lab.truth.temperatureC();
    assertThat(peak - atStop).isBetween(5.0, 9.0);
    assertThat(lab.pass(3000).truth.extremes().maxTemperatureC()).isCloseTo(peak, within(0.01));
  }

  @Test
  void theCompressorWaitsAfterAPowerCut() {
    Lab lab = new Lab(Benches.reference()).stir();
    lab.send("thermostat-cutoff", new Command.SwitchOn(0));
    assertThat(lab.pass(4).heatTo(10).pass(190).read("thermostat", Quantity.BATH))
        .isCloseTo(25, within(0.1));
    assertThat(lab.pass(105).read("thermostat", Quantity.BATH))
        .isCloseTo(25 - 100 * 320 / (3250 * 4.18), within(0.2));
  }

  @Test
  void aDeclaredProcessMakesItsHeat() {
    Lab lab = new Lab(Benches.of(Settings.NONE.with(Setting.PROCESS_HEAT_W, 5)));
    assertThat(lab.pass(10).truth.temperatureC())
        .isCloseTo(25 + 50 / VESSEL_J_PER_K, within(0.001));
    assertThat(lab.truth.settled()).isFalse();
    assertThat(lab.pass(60_000).truth.temperatureC()).isCloseTo(35, within(0.01));
  }

  @Test
  void theHotplateHeatsTheLiquidUntilItsWatchdogFallsBack() {
    VirtualScheduler clock = new VirtualScheduler();
    Plant plant = new Plant(Benches.reference(), clock, 1, Lab.STEADY);
    StirrerModel stirrer = (StirrerModel) plant.device("stirrer");
    stirrer.setSpeed(500);
    stirrer.startMotor();
    stirrer.setPlateSetpoint(150);
    stirrer.startHeater();
    stirrer.setFallbackSpeed(200);
    stirrer.feedWatchdog(100);
    clock.runFor(90);
    stirrer.feedWatchdog(100);
    clock.runFor(99);
    assertThat(stirrer.read(Quantity.PLATE)).isCloseTo(150, within(4.0));
    assertThat(plant.truth().temperatureC()).isGreaterThan(30);
    assertThat(plant.truth().heating()).isTrue();
    clock.runFor(10);
    assertThat(plant.truth().heating()).isFalse();
    assertThat(plant.truth().stirRpm()).isEqualTo(200);
  }
}
