package dev.labgate.interlock;

import static dev.labgate.api.Quantity.ON;
import static dev.labgate.api.Quantity.PH;
import static dev.labgate.api.Quantity.STIR;
import static dev.labgate.api.Quantity.STIR_SETPOINT;
import static dev.labgate.api.Quantity.TEMPERATURE;
import static dev.labgate.interlock.Benches.reference;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.labgate.api.Clock;
import dev.labgate.api.Command.Dose;
import dev.labgate.api.Command.SetStir;
import dev.labgate.api.Command.SetTemperature;
import dev.labgate.api.Command.Stop;
import dev.labgate.api.Command.SwitchOn;
import dev.labgate.api.Connection;
import dev.labgate.api.bench.Bench;
import dev.labgate.api.bench.Setting;
import dev.labgate.api.bench.Settings;
import dev.labgate.interlock.ScriptedDevice.Line;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class StartupTest {
  @Test
  void theThermostatGetsPowerOnlyOnceEverythingElseHasAnswered() {
    ScriptedBench bench = ScriptedBench.of(reference());
    bench.device("ph-meter").line = Line.SILENT;
    bench.start();
    assertThat(bench.events(Event.Sent.class)).isEmpty();
    assertThat(bench.veto("stirrer", new SetStir(300)).rule()).isEqualTo("not-ready");

    bench.device("ph-meter").line = Line.UP;
    bench.run(8);
    assertThat(bench.events(Event.Sent.class).get(0).command()).isEqualTo(new SwitchOn(10));
    assertThat(bench.events(Event.Sent.class).get(0).device()).isEqualTo("thermostat-cutoff");
    assertThat(bench.events(Event.Ready.class)).hasSize(1);
    assertThat(bench.events(Event.Breaker.class)).isEmpty();
    assertThat(bench.device("acid-cutoff").commands()).isEmpty();
    assertThat(bench.status().alarm()).isFalse();
  }

  @Test
  void aWrongDeviceEndsTheStartAtOnceWithNothingEnergised() {
    ScriptedBench bench = ScriptedBench.of(reference());
    bench.device("acid-pump").line = Line.REFUSED;
    bench.device("valve").line = Line.SILENT;
    bench.start();
    assertThat(bench.events(Event.Unreachable.class))
        .singleElement()
        .extracting(Event.Unreachable::reasons)
        .isEqualTo(Map.of("acid-pump", "wrong device", "valve", "no answer (timed out)"));
    assertThat(bench.events(Event.Sent.class)).isEmpty();

    List<Event.SafeState> reports = new ArrayList<>();
    bench.interlock.close(reports::add);
    bench.run(1);
    assertThat(reports).isEmpty();
    bench.run(4);
    assertThat(reports)
        .singleElement()
        .extracting(Event.SafeState::unconfirmed)
        .isEqualTo(List.of("valve"));
  }

  @Test
  void aSilentDeviceIsGivenTheWholeStartTime() {
    ScriptedBench bench = ScriptedBench.of(reference());
    bench.device("thermostat").line = Line.HUNG;
    bench.start().run(23.9);
    assertThat(bench.events(Event.Unreachable.class)).isEmpty();
    bench.run(0.1);
    assertThat(bench.events(Event.Unreachable.class))
        .singleElement()
        .extracting(event -> event.reasons().keySet())
        .isEqualTo(Set.of("thermostat"));
    assertThat(bench.run(11).device("thermostat-cutoff").on()).isFalse();
  }

  @Test
  void whatTheLastUserLeftOnIsStopped() {
    ScriptedBench bench = ScriptedBench.of(reference());
    List.of("thermostat", "thermostat-cutoff", "valve")
        .forEach(name -> bench.device(name).set(ON, 1));
    bench.start().run(10);
    assertThat(bench.device("thermostat").on()).isFalse();
    assertThat(bench.device("valve").on()).isFalse();
    assertThat(bench.device("thermostat-cutoff").commands()).doesNotContain(new Stop());
    assertThat(bench.trips()).isEmpty();
    assertThat(bench.status().alarm()).isFalse();
  }

  @Test
  void aStirrerLeftTurningCountsButAStoppedOneDoesNot() {
    assertThat(
            ScriptedBench.of(reference())
                .reads(STIR_SETPOINT, 300)
                .reads(STIR, 300)
                .start()
                .check("acid-pump", new Dose(1)))
        .isEqualTo(new Verdict.Permit());
    ScriptedBench stopped =
        ScriptedBench.of(reference()).reads(STIR_SETPOINT, 300).reads(STIR, 10).start().run(30);
    assertThat(stopped.veto("acid-pump", new Dose(1)).reason()).endsWith("0 rpm is confirmed");
    assertThat(stopped.alarms()).isEmpty();
  }

  @Test
  void eachDeviceIsPolledAtItsOwnPeriodWhateverAnotherDoes() {
    ScriptedBench bench = ScriptedBench.of(reference());
    bench.start().device("ph-meter").line = Line.HUNG;
    List.of("thermometer", "valve", "acid-pump").forEach(name -> bench.device(name).polls = 0);
    bench.run(60);
    assertThat(bench.device("thermometer").polls).isEqualTo(60);
    assertThat(bench.device("valve").polls).isEqualTo(30);
    assertThat(bench.device("acid-pump").polls).isEqualTo(15);
    assertThat(bench.events(Event.Polled.class).get(0).tookNanos()).isEqualTo(Clock.toNanos(0.05));
  }

  @Test
  void theFirstGoodThermometerCompensatesThePhMeter() {
    ScriptedBench bench = ScriptedBench.of(reference());
    bench.device("second-probe").set(TEMPERATURE, 26);
    assertThat(bench.start().device("ph-meter").compensatedC).isCloseTo(25, within(0.001));
    bench.device("thermometer").line = Line.SILENT;
    assertThat(bench.run(16).device("ph-meter").compensatedC).isCloseTo(26, within(0.001));
  }

  @Test
  void aBenchNeedsAClientForEachDevice() {
    Bench bench = reference();
    assertThatThrownBy(() -> Interlock.on(bench, new StepScheduler(), Map.of()).build())
        .hasMessage("no client for thermostat");
    Map<String, Connection> sensorOnly = Map.of("thermostat", new Connection(done -> {}, null));
    assertThatThrownBy(() -> Interlock.on(bench, new StepScheduler(), sensorOnly).build())
        .hasMessage("no client for thermostat");
  }

  @Test
  void unprotectedEveryCommandTakesEffectAndNothingTrips() {
    ScriptedBench bench = new ScriptedBench(reference(), Interlock.Builder::unprotected).start();
    bench.heat(95).dose("acid-pump", 100).dose("acid-pump", 100).reads(PH, 2).run(30);
    assertThat(bench.device("acid-pump").commands()).containsExactly(new Dose(100), new Dose(100));
    assertThat(bench.device("acid-cutoff").commands()).containsExactly(new SwitchOn(0));
    assertThat(bench.device("thermostat").on()).isTrue();
    assertThat(bench.trips()).isEmpty();
    bench.device("valve").line = Line.SILENT;
    assertThat(bench.run(10).alarms()).containsExactly("no-answer valve");
  }

  @Test
  void withEnvelopeRulesAloneOnlyLimitsCount() {
    ScriptedBench bench =
        ScriptedBench.of(reference().with(Settings.NONE.with(Setting.RULES, "envelope"))).start();
    bench.heat(60).dose("acid-pump", 50);
    assertThat(bench.veto("thermostat", new SetTemperature(61)).rule()).isEqualTo("envelope");
    bench.device("acid-pump").line = Line.REJECTS;
    assertThat(bench.dose("acid-pump", 1).run(1).status().dosedMl())
        .containsEntry("acid-pump", 50.0);
    assertThat(bench.reads(TEMPERATURE, 61).run(1).trips()).containsExactly("limit temperature_c");
  }
}
