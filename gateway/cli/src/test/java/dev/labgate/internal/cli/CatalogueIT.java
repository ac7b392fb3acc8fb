package dev.labgate.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.labgate.internal.cli.EmulatedBench.Launched;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The drivers of what the reference bench lacks, and of the shipped profiles, against emulators.
 */
@Execution(ExecutionMode.CONCURRENT)
class CatalogueIT {
  private static final String HEAD =
      """
      format: 1
      name: catalogue
      vessel: {volume_ml: 500, capacity_ml: 750, room_c: 21.5, medium: {phosphate_mM: 20, ph: 6.5}}
      envelope: {temperature_c: {min: 10, max: 60}, ph: {min: 4, max: 10}, stir_rpm: {min: 0, max: 1000}}
      safety: {start_s: 90}
      devices:
      """;

  private static final Map<String, String> DEVICES =
      Map.of(
          "ret",
          """
            heater: {instrument: ika-ret, role: thermostat, serial: {port: /dev/a}}
            stirrer: {instrument: ika-ret, role: stirrer, serial: {port: /dev/a}}
            orion: {instrument: orion-star, serial: {port: /dev/b}}
            pump: {instrument: new-era-ne1000, reagent: base, mol_per_l: 0.25, serial: {port: /dev/c}}
            vici: {instrument: vici-valve, serial: {port: /dev/d}}
            ds18b20: {instrument: tasmota-ds18b20, mqtt: {broker: "tcp://localhost:1883", topic: t}}
          """,
          "huber",
          """
            huber: {instrument: huber-pb, serial: {port: /dev/a}}
            arc: {instrument: hamilton-arc-ph, plc: {port: "tcp://localhost:4196", unit: 1}}
            supmea: {instrument: supmea-ph8001, plc: {port: "tcp://localhost:4196", unit: 2}}
            valve: {instrument: waveshare-relay, role: valve, relay: 3, plc: {port: "tcp://localhost:4196", unit: 3}}
          """,
          "lines",
          """
            bath: {instrument: example-serial-thermostat, serial: {port: /dev/a}}
            probe: {instrument: esphome-temperature, mqtt: {broker: "tcp://localhost:1883", topic: e}}
            valve: {instrument: esphome-switch, role: valve, mqtt: {broker: "tcp://localhost:1883", topic: e}}
          """,
          "nodes",
          """
            bath: {instrument: example-serial-thermostat, serial: {port: /dev/a}}
            probe: {instrument: atlas-ezo-rtd, serial: {port: /dev/b}}
            valve: {instrument: example-opcua-valve, plc: {url: "opc.tcp://localhost:4840/plc"}}
          """,
          "registers",
          """
            bath: {instrument: example-plc-thermostat, plc: {url: "modbus-tcp://localhost:502", unit: 1}}
            probe: {instrument: supmea-ph8001, plc: {port: /dev/a, unit: 1}}
            valve: {instrument: waveshare-relay, role: valve, plc: {port: /dev/a, unit: 2}}
          """);

  @TempDir Path dir;
  private EmulatedBench bench;

  @BeforeEach
  void prepare() {
    bench = new EmulatedBench(dir);
  }

  @AfterEach
  void endAll() throws InterruptedException {
    bench.close();
  }

  @ParameterizedTest
  @CsvSource({
    "ret, 5, ',stir=300,ph=7'",
    "huber, 5, ''",
    "lines, 2, ''",
    "registers, 3, ''",
    "nodes, 2, ''"
  })
  @Soak
  void eachIsReadRightAndDriven(String name, int measurements, String more) throws Exception {
    Path file = Files.writeString(dir.resolve("given.yaml"), HEAD + DEVICES.get(name));
    bench.emulate("--bench", file.toString());
    String written = Files.readString(bench.file());
    // On a loaded machine, the first exchange of a fresh process can outlast the usual deadline.
    Files.writeString(
        bench.file(), written.replace("    instrument:", "    timeout_s: 8\n    instrument:"));
    JsonNode readings = bench.start("read").result(0).path("readings");
    Files.writeString(bench.file(), written);

    assertThat(readings)
        .filteredOn(
            reading -> reading.path("quantity").asText().matches("ph|(temperature|bath|plate)_c"))
        .hasSize(measurements)
        .allSatisfy(
            reading ->
                assertThat(reading.path("value").asDouble())
                    .as("%s", reading)
                    .isCloseTo(
                        reading.path("quantity").asText().equals("ph") ? 6.5 : 21.5, within(0.25)));
    assertThat(bench.requests()).noneMatch(request -> request.path("energises").asBoolean());
    drive("temperature=40,valve=open" + more);
  }

  @Test
  void theCheapBenchIsDriven() throws Exception {
    bench.emulate("--bench", "cheap");
    drive("temperature=37,valve=open,stir=300,ph=7.4");
    bench.awaitTruth(
        "the cutoff's lease to lapse",
        state -> state.at("/cutoffs/heater-cutoff").asText().equals("open"));
  }

  /** Runs until every actuator has truly acted, and then sees that all of them stop. */
  private void drive(String target) throws Exception {
    Launched run = bench.run(target, "5m");
    double startC = bench.now().path("bath_c").asDouble();
    bench.awaitTruth(
        "every actuator to act",
        state ->
            !run.process().isAlive()
                || (state.path("bath_c").asDouble() > startC + 1.5
                    && state.path("valve").asText().equals("open")
                    && (!target.contains("ph=")
                        || (state.at("/delivered_ml/base").asDouble() > 0.3
                            && state.path("stir_rpm").asDouble() == 300))));
    assertThat(run.process().isAlive()).as("still running: %s", run.text()).isTrue();
    run.signal("TERM");

    JsonNode result = run.result(1);
    assertThat(result.path("outcome").asText()).isEqualTo("cancelled");
    assertThat(result.path("trips")).isEmpty();
    assertThat(result.path("unconfirmed")).isEmpty();
    JsonNode state = bench.after(1);
    assertThat(state.path("thermostat_on").asBoolean()).isFalse();
    assertThat(state.path("pumps_running").asBoolean()).isFalse();
    assertThat(state.path("valve").asText()).isEqualTo("closed");
    assertThat(bench.requests())
        .noneMatch(request -> request.path("ignored").asText().equals("too soon"));
  }
}
