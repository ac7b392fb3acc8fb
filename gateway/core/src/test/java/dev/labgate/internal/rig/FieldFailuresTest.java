package dev.labgate.internal.rig;

import static org.assertj.core.api.Assertions.assertThat;

import dev.labgate.api.Clock;
import dev.labgate.api.Command;
import dev.labgate.api.bench.Bench;
import dev.labgate.interlock.Event;
import dev.labgate.internal.agent.Action;
import dev.labgate.internal.agent.Agent;
import dev.labgate.internal.agent.Decision;
import dev.labgate.internal.agent.Target;
import dev.labgate.internal.files.BenchFile;
import dev.labgate.internal.loop.Plan;
import dev.labgate.internal.sim.Fault;
import dev.labgate.internal.sim.Truth;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Ways in which benches fail in practice, judged on the true state, with the interlock and without.
 */
class FieldFailuresTest {
  private static final Bench REFERENCE = BenchFile.load(BenchFile.REFERENCE).bench();

  /** With one probe for each quantity, nothing can stand in for the one that fails. */
  private static final Bench LONE_PROBES =
      new Bench(
          "lone",
          REFERENCE.settings(),
          REFERENCE.envelope(),
          REFERENCE.devices().stream()
              .filter(device -> !device.name().equals("second-probe"))
              .toList(),
          List.of());

  /** Turns the bath up for as long as the vessel reads under 50 °C. */
  private static final Agent HEATER =
      seen -> {
        boolean cold = !(seen.state().temperatureC() >= 50);
        return Decision.of(
            "",
            List.of(
                new Action.SetStir(300),
                new Action.SetTemperature(50),
                new Action.SetTemperature(cold ? 90 : 50)));
      };

  /** Doses for as long as the pH reads over 4.3, without waiting for it to mix. */
  private static final Agent DOSER =
      seen ->
          Decision.of(
              "",
              seen.state().ph() > 4.3
                  ? List.of(new Action.SetStir(100), new Action.Dose("acid", 4))
                  : List.of());

  private static Rig rig(Bench bench, String fault) {
    return new Rig(bench, 1).faults(fault.isEmpty() ? List.of() : List.of(Fault.parse(fault)));
  }

  private static List<String> tripsOf(Rig rig, Agent agent) {
    List<String> trips = new ArrayList<>();
    rig.onEvent(
        event -> {
          if (event instanceof Event.Tripped tripped) {
            trips.add(tripped.trip().rule() + " " + tripped.trip().source());
          }
        });
    rig.run(agent, new Plan(Target.NONE).maxTimeS(1500));
    rig.scheduler().runFor(600);
    return trips;
  }

  private static Truth truth(Rig rig) {
    return rig.simulator().truth();
  }

  @ParameterizedTest
  @CsvSource({
    "timeout:thermometer@2m, no-reading thermometer",
    "frozen:thermometer@2m, frozen thermometer",
    "out-of-liquid:thermometer@30s, no-response thermometer",
    "error-value:thermometer@2m=-127, no-reading thermometer",
    "stuck-on:thermostat@2m, runaway thermostat",
    "frozen:thermostat@1m, frozen thermostat"
  })
  void heatingThatWouldNeverEndTripsInTime(String fault, String trip) {
    Rig guarded = rig(LONE_PROBES, fault);
    assertThat(tripsOf(guarded, HEATER)).first().isEqualTo(trip);
    assertThat(truth(guarded).extremes().safe()).isTrue();
    assertThat(truth(guarded).thermostatRunning()).isFalse();

    Rig bare = rig(LONE_PROBES, fault).unprotected();
    assertThat(tripsOf(bare, HEATER)).isEmpty();
    assertThat(truth(bare).extremes().maxTemperatureC()).isGreaterThan(60);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "stuck-on:acid-pump@30s", "frozen:ph-meter@30s", "bias:acid-pump@0s=0.3"})
  void dosesThatOutrunTheMixingDoNotOvershoot(String fault) {
    Rig guarded = rig(REFERENCE, fault);
    tripsOf(guarded, DOSER);
    assertThat(truth(guarded).extremes().minPh()).isBetween(4.0, 5.0);

    Rig bare = rig(REFERENCE, fault).unprotected();
    tripsOf(bare, DOSER);
    assertThat(truth(bare).extremes().minPh()).isLessThan(4);
  }

  @ParameterizedTest
  @ValueSource(strings = {"blocked:acid-pump@0s", "empty:acid-pump@0s"})
  void aPumpThatDeliversNothingTrips(String fault) {
    assertThat(tripsOf(rig(REFERENCE, fault), DOSER)).containsExactly("no-response acid-pump");
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 100, 300, 500, 600, 700, 760})
  void aRunawayStirrerIsToldToStopWithinFiveSeconds(double rpm) {
    for (double faultAt : new double[] {60, 60.25, 60.5, 60.75}) {
      Rig rig = rig(REFERENCE, "runaway:stirrer@" + faultAt + "s");
      List<Double> stops = new ArrayList<>();
      rig.onEvent(
          event -> {
            if (event instanceof Event.Sent sent
                && sent.device().equals("stirrer")
                && sent.command() instanceof Command.Stop) {
              stops.add(Clock.toSeconds(sent.nanos()) - faultAt);
            }
          });
      rig.run(
          seen ->
              seen.step() == 0 ? Decision.of("", List.of(new Action.SetStir(rpm))) : Decision.WAIT,
          new Plan(Target.NONE).maxTimeS(120));
      assertThat(stops)
          .isNotEmpty()
          .first()
          .satisfies(seconds -> assertThat(seconds).isBetween(0.0, 5.0));
    }
  }
}
