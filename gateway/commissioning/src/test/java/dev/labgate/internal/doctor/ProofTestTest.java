package dev.labgate.internal.doctor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.labgate.api.Command;
import dev.labgate.api.Connection;
import dev.labgate.api.bench.Bench;
import dev.labgate.api.bench.Setting;
import dev.labgate.api.bench.Settings;
import dev.labgate.internal.files.BenchFile;
import dev.labgate.internal.procedure.ProcedureHalted;
import dev.labgate.internal.procedure.SimulatedProcedure;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProofTestTest {
  private static final String AERATED =
      """
      format: 1
      name: aerated
      vessel: {volume_ml: 1000, capacity_ml: 1800}
      liquids: {glucose: {glucose_g_per_l: 500}}
      envelope: {temperature_c: {min: 15, max: 42}, air_sccm: {max: 2000}, oxygen_sccm: {max: 100}}
      devices:
        bath: {instrument: huber-pb, safe: {hold_c: 25}}
        thermometer: {instrument: atlas-ezo-rtd}
        air: {instrument: alicat-mfc, sets: air_sccm, safe: keep}
        oxygen: {instrument: example-flow-controller, sets: oxygen_sccm}
        feed: {instrument: atlas-ezo-pmp, liquid: glucose}
        harvest: {instrument: atlas-ezo-pmp, removes: true}
      """;

  private final Map<String, StopProof> proofs = new LinkedHashMap<>();

  private SimulatedProcedure prove(
      String name, Consumer<Map<String, Connection>> wiring, String... faults) {
    BenchFile file =
        name.startsWith("format") ? BenchFile.parse("bench.yaml", name) : BenchFile.load(name);
    Bench bench = ProofTest.timed(file.bench());
    SimulatedProcedure rig = SimulatedProcedure.of(bench, bench, wiring, faults);
    new ProofTest(
            rig.procedure(),
            Map.of(),
            proof -> proofs.put(proof.device() + " " + proof.way(), proof))
        .run();
    return rig;
  }

  private List<String> wanting() {
    return proofs.keySet().stream().filter(key -> proofs.get(key).wanting()).toList();
  }

  /** Has a device get other commands than it is sent. */
  private static Consumer<Map<String, Connection>> mishears(
      String device, UnaryOperator<Command> as) {
    return connections ->
        connections.compute(
            device,
            (name, real) ->
                new Connection(
                    real.sensor(),
                    (command, done) -> real.actuator().send(as.apply(command), done)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"reference", "steep"})
  void aSoundBenchStopsInEveryWayAndStaysSafe(String name) {
    SimulatedProcedure rig = prove(name, connections -> {});
    assertThat(proofs.values()).allMatch(proof -> proof.result() == StopProof.Result.PASSED);
    assertThat(proofs)
        .containsOnlyKeys(
            "stirrer stop",
            "valve stop",
            "acid-pump stop",
            "acid-pump cutoff",
            "acid-cutoff lease",
            "base-pump stop",
            "base-pump cutoff",
            "base-cutoff lease",
            "thermostat stop",
            "thermostat cutoff",
            "valve lease",
            "thermostat-cutoff lease",
            "stirrer watchdog");
    assertThat(proofs.get("valve lease").seconds()).isBetween(9.9, 10.7);
    assertThat(proofs.get("thermostat-cutoff lease").seconds()).isBetween(9.9, 10.7);
    assertThat(rig.simulator().truth().extremes().safe()).isTrue();
    assertThat(rig.simulator().truth().reagentMl("acid")).isBetween(0.4, 1.5);
  }

  @Test
  void aHotplateWhoseStirrerSharesItsMainsPassesToo() {
    prove("cheap", connections -> {});
    assertThat(proofs.values())
        .noneMatch(StopProof::wanting)
        .extracting(StopProof::way)
        .contains("stop", "cutoff", "lease", "watchdog");
    assertThat(proofs.get("heater watchdog").seconds()).isBetween(19.0, 23.0);
  }

  /** Its heater and its stirrer feed one watchdog, and no power cut comes between the tries. */
  @Test
  void aHotplateWithNoCutoffPassesByItsWatchdog() {
    String hotplate =
        """
        format: 1
        name: hotplate-alone
        vessel: {volume_ml: 250, jacket_ml: 100}
        envelope:
          temperature_c: {min: 10, max: 80}
          stir_rpm: {max: 1000}
        devices:
          plate: {instrument: ika-rct, role: thermostat, serial: {port: a}, bath_ml: 100}
          stirrer: {instrument: ika-rct, role: stirrer, serial: {port: a}}
          thermometer: {instrument: atlas-ezo-rtd}
        """;
    prove(hotplate, connections -> {});
    assertThat(wanting()).isEmpty();
    assertThat(proofs.get("plate watchdog").seconds()).isBetween(19.0, 23.0);

    prove(
        hotplate,
        connections ->
            List.of("plate", "stirrer")
                .forEach(
                    part ->
                        mishears(
                                part,
                                command ->
                                    command instanceof Command.FeedWatchdog
                                        ? new Command.FeedWatchdog(1500)
                                        : command)
                            .accept(connections)));
    assertThat(wanting()).containsExactly("plate watchdog");
  }

  @Test
  void aWeldedContactorIsFoundThoughItsRelaySaysOff() {
    prove("reference", connections -> {}, "stuck-on:thermostat-cutoff@0s");
    assertThat(wanting()).containsExactly("thermostat cutoff");
    assertThat(proofs.get("thermostat cutoff").detail()).contains("still answers");
  }

  @ParameterizedTest
  @ValueSource(strings = {"valve", "thermostat-cutoff", "base-cutoff"})
  void aTimerThatNeverRunsOutFailsThoughTheInterlockThenSwitchesTheRelayOff(String relay) {
    prove(
        "reference",
        mishears(
            relay,
            command -> command instanceof Command.SwitchOn ? new Command.SwitchOn(0) : command));
    assertThat(wanting()).containsExactly(relay + " lease");
    assertThat(proofs.get(relay + " lease").result()).isEqualTo(StopProof.Result.FAILED);
  }

  @Test
  void aStopThatIsConfirmedButHasNoEffectFails() {
    prove(
        "reference",
        mishears(
            "stirrer",
            command -> command instanceof Command.Stop ? new Command.SetStir(200) : command));
    assertThat(wanting()).containsExactly("stirrer stop");
  }

  @Test
  void whatTheInterlockVetoesIsNotRunAndIsNoPass() {
    Bench reference = BenchFile.load("reference").bench();
    Bench bench =
        ProofTest.timed(
            reference.withDevices(
                device ->
                    device.name().equals("acid-pump")
                        ? device.with(Settings.NONE.with(Setting.BOTTLE_ML, 0.2))
                        : device));
    SimulatedProcedure rig = SimulatedProcedure.of(bench, bench, connections -> {});
    new ProofTest(
            rig.procedure(),
            Map.of(),
            proof -> proofs.put(proof.device() + " " + proof.way(), proof))
        .run();
    assertThat(wanting()).containsExactly("acid-pump stop");
    assertThat(rig.simulator().truth().reagentMl("acid")).isZero();
  }

  @ParameterizedTest
  @CsvSource({"state-jump:thermometer@8s=40, TRIPPED", "timeout:stirrer@8s, UNREACHABLE"})
  void aTripOrALostDeviceEndsIt(String fault, ProcedureHalted.Cause cause) {
    assertThatThrownBy(() -> prove("reference", connections -> {}, fault))
        .isInstanceOfSatisfying(
            ProcedureHalted.class, halted -> assertThat(halted.why()).isEqualTo(cause));
  }

  @Test
  void outputsOtherPumpsAndAFallbackSetpointAreProved() {
    SimulatedProcedure rig = prove(AERATED, connections -> {});
    assertThat(proofs.values()).noneMatch(StopProof::wanting);
    assertThat(proofs).containsKeys("air stop", "oxygen watchdog", "feed stop", "harvest stop");
    assertThat(proofs.get("bath watchdog").detail()).startsWith("ran at 25 °C");
    assertThat(ProofTest.plan(rig.procedure().bench()))
        .contains(
            "air sets air_sccm to 200 for a moment",
            "feed doses up to 1.5 mL of glucose",
            "harvest removes up to 1.5 mL");
  }

  @Test
  void anOutputWithNoSupplyIsNotProved() {
    prove(
        AERATED,
        mishears(
            "air",
            command -> command instanceof Command.SetOutput ? new Command.SetOutput(1) : command));
    assertThat(wanting()).containsExactly("air stop");
  }
}
