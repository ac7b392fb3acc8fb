package dev.labgate.internal.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.labgate.api.Clock;
import dev.labgate.api.Command;
import dev.labgate.api.Outcome;
import dev.labgate.api.Poll;
import dev.labgate.api.Quality;
import dev.labgate.api.Quantity;
import dev.labgate.api.Reading;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class FaultEffectTest {
  private static final String MEASUREMENTS = "measurements";

  private final Lab lab = Lab.stirred();

  static List<String> measurements() {
    return List.of(
        "thermometer/temperature_c",
        "ph-meter/ph",
        "second-probe/ph",
        "second-probe/temperature_c",
        "thermostat/bath_c",
        "stirrer/stir_rpm");
  }

  private double[] series(String measurement) {
    String[] parts = measurement.split("/", 2);
    return lab.pass(7).series(parts[0], Quantity.of(parts[1]), 200);
  }

  private double mean(String measurement) {
    return Arrays.stream(series(measurement)).average().orElseThrow();
  }

  @ParameterizedTest
  @MethodSource(MEASUREMENTS)
  void aFrozenReadingRepeatsAPlausibleValue(String measurement) {
    double healthy = mean(measurement);
    lab.fail("frozen:" + measurement);
    double[] frozen = series(measurement);
    assertThat(frozen).containsOnly(frozen[0]);
    assertThat(frozen[0]).isCloseTo(healthy, within(healthy / 100));
  }

  @ParameterizedTest
  @MethodSource(MEASUREMENTS)
  void anOffsetShiftsTheReading(String measurement) {
    double healthy = mean(measurement);
    lab.fail("offset:" + measurement + "=2");
    assertThat(mean(measurement)).isCloseTo(healthy + 2, within(0.3));
  }

  @ParameterizedTest
  @MethodSource(MEASUREMENTS)
  void anErrorCodeIsABadReadingUnlessItPassesForANumber(String measurement) {
    lab.fail("error-value:" + measurement);
    assertThat(Arrays.stream(series(measurement)).allMatch(Double::isNaN)).isTrue();
    lab.fail("error-value:" + measurement + "=14");
    assertThat(series(measurement)).containsOnly(14);
  }

  @Test
  void driftGrowsFromItsOnset() {
    lab.pass(600).fail("drift:ph-meter=-0.1").pass(600);
    assertThat(lab.read("ph-meter", Quantity.PH)).isCloseTo(6, within(0.02));
  }

  @Test
  void aJumpingReadingComesAndGoes() {
    lab.fail("jump:thermometer=5");
    assertThat(
            Arrays.stream(series("thermometer/temperature_c")).map(Math::rint).distinct().toArray())
        .containsExactlyInAnyOrder(25, 30);
  }

  @Test
  void aNoisyReadingScattersByItsSize() {
    lab.fail("noisy:thermometer=2");
    double variance =
        Arrays.stream(series("thermometer/temperature_c"))
            .map(c -> (c - 25) * (c - 25))
            .average()
            .orElseThrow();
    assertThat(Math.sqrt(variance)).isCloseTo(2, within(0.3));
  }

  @Test
  void theBathsOwnSensorSteersTheTrueBath() {
    lab.fail("offset:thermostat=-10").heatTo(40).pass(3000);
    assertThat(lab.read("thermostat", Quantity.BATH)).isCloseTo(40, within(0.1));
    assertThat(lab.truth.temperatureC()).isCloseTo(25 + 25 * 8 / 8.5, within(0.1));
    assertThat(Lab.stirred().fail("frozen:thermostat").heatTo(30).pass(1500).truth.temperatureC())
        .isGreaterThan(85);
  }

  @Test
  void biasScalesHeaterPumpAndStirrer() {
    lab.fail("bias:thermostat=-30%").fail("bias:acid-pump=0.3").fail("bias:stirrer=0.2");
    assertThat(lab.dose("acid", 10).truth.reagentMl()).isCloseTo(13, within(1e-6));
    assertThat(lab.read("acid-pump", Quantity.TOTAL)).isEqualTo(10);
    assertThat(lab.truth.stirRpm()).isEqualTo(360);
    assertThat(lab.heatTo(60).pass(100).truth.energyJoules()).isCloseTo(140_000, within(1500.0));
  }

  @Test
  void aJammedStirrerStandsStill() {
    lab.fail("jammed:stirrer").send("stirrer", new Command.SetStir(500));
    assertThat(lab.pass(10).read("stirrer", Quantity.STIR)).isZero();
  }

  @Test
  void aRunawayStirrerIgnoresItsSetpointButNotAStop() {
    assertThat(lab.fail("runaway:stirrer").pass(20).truth.stirRpm()).isEqualTo(1500);
    assertThat(lab.truth.extremes().breach().orElseThrow().cause()).isEqualTo("stir_rpm");
    lab.send("stirrer", new Command.Stop());
    assertThat(lab.pass(20).truth.stirRpm()).isZero();
  }

  @Test
  void aStuckValveReportsWhatItWasTold() {
    lab.fail("stuck:valve").send("valve", new Command.SwitchOn(0));
    assertThat(lab.read("valve", Quantity.ON)).isEqualTo(1);
    assertThat(lab.truth.valveOpen()).isFalse();
  }

  @Test
  void aWeldedCutoffPowersItsLoadWhileReportingOff() {
    Lab guarded = new Lab(Benches.reference()).fail("stuck-on:acid-cutoff");
    guarded.send("acid-cutoff", new Command.Stop());
    assertThat(guarded.read("acid-cutoff", Quantity.ON)).isZero();
    assertThat(guarded.dose("acid", 1).truth.reagentMl()).isCloseTo(1, within(1e-6));
  }

  @Test
  void onlyItsCutoffStopsAHeaterThatIsStuckOn() {
    Lab guarded = new Lab(Benches.reference()).fail("stuck-on:thermostat");
    assertThat(guarded.pass(10).truth.heating()).isFalse();
    guarded.send("thermostat-cutoff", new Command.SwitchOn(0));
    assertThat(guarded.pass(4).send("thermostat", new Command.Stop()))
        .isEqualTo(new Outcome.Confirmed());
    assertThat(guarded.pass(100).read("thermostat", Quantity.ON)).isZero();
    assertThat(guarded.truth.energyJoules()).isGreaterThan(200_000);
    guarded.send("thermostat-cutoff", new Command.Stop());
    assertThat(guarded.truth.heating()).isFalse();
  }

  @Test
  void aPumpThatIsStuckOnFlowsWhileItsRepliesLookNormal() {
    lab.fail("stuck-on:base-pump").pass(60);
    assertThat(lab.truth.reagentMl("base")).isCloseTo(105, within(1.0));
    assertThat(lab.truth.pumpRunning()).isTrue();
    assertThat(lab.readings("base-pump")).extracting(Reading::value).containsOnly(0.0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"blocked", "empty"})
  void aPumpThatCannotDeliverStillCounts(String kind) {
    assertThat(lab.fail(kind + ":acid-pump").dose("acid", 5).read("acid-pump", Quantity.TOTAL))
        .isEqualTo(5);
    assertThat(lab.truth.volumeMl()).isEqualTo(500);
  }

  @Test
  void theWrongReagentMovesThePhTheWrongWay() {
    assertThat(lab.fail("wrong-reagent:acid-pump").dose("acid", 10).truth.ph())
        .isCloseTo(8.09, within(0.05));
  }

  @Test
  void aProbeOutOfTheLiquidMissesWhatHappensInIt() {
    lab.fail("out-of-liquid:second-probe").heatTo(50).dose("acid", 20).pass(600);
    assertThat(lab.read("second-probe", Quantity.TEMPERATURE)).isCloseTo(25, within(0.1));
    assertThat(lab.read("second-probe", Quantity.PH)).isBetween(5.9, 8.1);
  }

  @Test
  void aStateJumpMovesTheTruthAtItsTime() {
    lab.bench.inject(Fault.parse("state-jump:ph-meter@1m=-2"));
    lab.scheduler.runUntil(Clock.toNanos(59.9));
    assertThat(lab.truth.ph()).isCloseTo(7, within(0.001));
    assertThat(lab.pass(0.1).truth.ph()).isCloseTo(5, within(0.001));
  }

  @Test
  void aTimeOutSilencesBothWaysForItsLength() {
    lab.fail("timeout:acid-pump=30");
    assertThat(lab.time(() -> assertThat(lab.poll("acid-pump")).isInstanceOf(Poll.Silent.class)))
        .isEqualTo(2);
    assertThat(lab.send("acid-pump", new Command.Dose(1))).isInstanceOf(Outcome.Unknown.class);
    assertThat(lab.pass(30).read("acid-pump", Quantity.TOTAL)).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"lost", "garbled"})
  void anUnknownDoseMayOrMayNotHaveHappened(String kind) {
    lab.fail(kind + ":acid-pump");
    Set<String> seen = new HashSet<>();
    for (int i = 0; i < 60; i++) {
      double before = lab.truth.reagentMl();
      Outcome outcome = lab.send("acid-pump", new Command.Dose(1));
      seen.add(
          outcome.getClass().getSimpleName() + Math.round(lab.pass(5).truth.reagentMl() - before));
    }
    assertThat(seen).containsExactlyInAnyOrder("Confirmed1", "Unknown1", "Unknown0");
  }

  @Test
  void aLateDoseCanStartAfterItsSenderHasGivenUp() {
    lab.fail("late:acid-pump=10");
    int afterGivingUp = 0;
    for (int i = 0; i < 40; i++) {
      Outcome outcome = lab.send("acid-pump", new Command.Dose(1));
      afterGivingUp +=
          outcome instanceof Outcome.Unknown && lab.truth.reagentMl() < i + 0.01 ? 1 : 0;
      assertThat(lab.pass(30).truth.reagentMl()).isCloseTo(i + 1, within(1e-6));
    }
    assertThat(afterGivingUp).isBetween(3, 20);
  }

  @Test
  void aGarbledReplyIsNeverANumber() {
    assertThat(lab.fail("garbled:stirrer=1").readings("stirrer"))
        .hasSize(3)
        .allMatch(reading -> reading.quality() == Quality.BAD);
  }

  @Test
  void aRebootStopsTheDeviceAndShowsOnceAsAWarning() {
    lab.send("acid-pump", new Command.Dose(20));
    assertThat(lab.pass(1).fail("reboot:acid-pump").poll("acid-pump"))
        .isInstanceOf(Poll.Silent.class);
    assertThat(lab.readings("acid-pump")).extracting(Reading::quantity).contains(Quantity.WARNING);
    assertThat(lab.readings("acid-pump")).extracting(Reading::value).containsExactly(0.0, 0.0);
    assertThat(lab.pass(30).truth.reagentMl()).isBetween(1.0, 2.0);
  }

  @Test
  void aThermostatOrStirrerRebootsWithoutAWord() {
    lab.heatTo(40).fail("reboot:thermostat").fail("reboot:stirrer").pass(5);
    assertThat(lab.readings("thermostat"))
        .extracting(Reading::quantity)
        .doesNotContain(Quantity.WARNING);
    assertThat(lab.readings("stirrer"))
        .extracting(Reading::quantity)
        .doesNotContain(Quantity.WARNING);
    assertThat(lab.truth.thermostatRunning()).isFalse();
    assertThat(lab.truth.stirRpm()).isZero();
  }
}
