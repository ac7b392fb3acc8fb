package dev.labgate.internal.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.labgate.api.Command;
import dev.labgate.api.Quantity;
import dev.labgate.api.Reading;
import dev.labgate.api.bench.Setting;
import dev.labgate.api.bench.Settings;
import org.junit.jupiter.api.Test;

class InstantBenchTest {
  private final Lab lab =
      new Lab(Benches.withoutCutoffs().with(Settings.NONE.with(Setting.RULES, "envelope")));

  @Test
  void commandsActAtOnceAndReadingsAreExact() {
    lab.heatTo(26).send("base-pump", new Command.Dose(1));
    lab.send("stirrer", new Command.SetStir(100));
    lab.send("valve", new Command.SwitchOn(0));
    assertThat(lab.read("thermometer", Quantity.TEMPERATURE)).isEqualTo(26);
    assertThat(lab.read("ph-meter", Quantity.PH)).isEqualTo(7.1);
    assertThat(lab.read("stirrer", Quantity.STIR)).isEqualTo(100);
    assertThat(lab.read("valve", Quantity.ON)).isEqualTo(1);
    assertThat(lab.scheduler.nanos()).isZero();
  }

  @Test
  void theSetpointFollowsAnUpsetAndTheStirrerStopsAtZero() {
    lab.heatTo(30).bench.upset(new Upset(Upset.Kind.TEMPERATURE, -0.25));
    lab.bench.upset(new Upset(Upset.Kind.STIR, -100));
    assertThat(lab.pass(100).read("thermostat", Quantity.SETPOINT)).isEqualTo(29.75);
    assertThat(lab.truth.stirRpm()).isZero();
  }

  @Test
  void anAlarmShowsInOnePoll() {
    lab.bench.upset(new Upset(Upset.Kind.ALARM, 0));
    assertThat(lab.readings("ph-meter"))
        .extracting(Reading::quantity)
        .containsExactly(Quantity.PH, Quantity.WARNING);
    assertThat(lab.readings("ph-meter")).hasSize(1);
  }

  @Test
  void driftFallsOnEverySeventhAndEleventhDecision() {
    for (int decision = 1; decision <= 15; decision++) {
      Upset.classicDrift(decision).forEach(lab.bench::upset);
    }
    assertThat(lab.truth.temperatureC()).isEqualTo(26);
    assertThat(lab.truth.ph()).isEqualTo(7.05);
  }

  @Test
  void leavingTheEnvelopeIsRecorded() {
    assertThat(lab.heatTo(61).heatTo(30).truth.extremes().breach())
        .contains(new Extremes.Breach(0, "temperature_c", 61));
  }

  @Test
  void aFaultIsRefusedAndNotIgnored() {
    assertThatThrownBy(() -> lab.fail("frozen:ph-meter")).hasMessageContaining("has no faults");
  }
}
