package dev.labgate.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.labgate.internal.cli.EmulatedBench.Launched;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The real drivers against the emulated reference bench, judged by what truly happened on it. */
@Execution(ExecutionMode.CONCURRENT)
class EndToEndIT {
  private static final String FAR_TARGET = "temperature=50,ph=5,stir=300,valve=open";

  /** Keeps the heater at full power, and doses at each decision. */
  private static final String EAGER =
      """
      {"actions": [{"do": "set_stir", "rpm": 300}, {"do": "set_valve", "open": true},
       {"do": "set_temperature", "c": 50}, {"do": "dose", "reagent": "acid", "ml": 1.5}]}
      """;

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

  @Test
  void aShortTaskSucceedsAndLeavesTheSafeState() throws Exception {
    bench.emulate();
    edit("loop: {", "loop: {hold_s: 10, ");
    JsonNode result = bench.run("temperature=26.3,ph=6.6,stir=300,valve=open", "4m").result(0);

    assertThat(result.path("outcome").asText()).isEqualTo("succeeded");
    JsonNode state = assertSafeState();
    assertThat(state.path("temperature_c").asDouble()).isCloseTo(26.3, within(1.0));
    assertThat(state.path("ph").asDouble()).isCloseTo(6.6, within(0.2));
    assertThat(bench.truth()).anyMatch(line -> line.path("valve").asText().equals("open"));
  }

  @Test
  void readChangesNothingAndASignalEndsTheEmulatorCleanly() throws Exception {
    Launched emulator = bench.emulate();
    // On a loaded machine, the first exchange of a fresh process can outlast the usual deadline.
    edit("    instrument:", "    timeout_s: 8\n    instrument:");
    JsonNode readings = bench.start("read").result(0).path("readings");

    assertThat(readings)
        .filteredOn(reading -> reading.path("quantity").asText().equals("ph"))
        .hasSize(2)
        .allSatisfy(
            reading -> assertThat(reading.path("value").asDouble()).isCloseTo(7, within(0.1)));
    bench.after(1);
    assertThat(bench.requests())
        .isNotEmpty()
        .noneMatch(request -> request.path("changes").asBoolean());
    assertThat(bench.truth()).noneMatch(line -> line.path("cutoffs").toString().contains("closed"));
    emulator.signal("HUP");
    assertThat(emulator.result(0).path("bench").asText()).isEqualTo(bench.file().toString());
    assertThat(dir.toFile().list()).doesNotContain("thermostat");
  }

  @Test
  @Soak
  void oneSilentPhMeterOpensItsBreakerAndTheRunGoesOn() throws Exception {
    bench.emulate("--fault", "timeout:ph-meter@60s");
    Launched run = bench.run(FAR_TARGET, "5m");
    Pattern opened = Pattern.compile("(?i)ph-meter.*breaker|breaker.*ph-meter");
    bench.await("the breaker to open", () -> opened.matcher(run.text()).find());
    bench.after(15); // Longer than a reading stays fresh.
    run.signal("TERM");

    assertThat(run.result(1).path("trips")).isEmpty();
    assertSafeState();
  }

  @Test
  void twoSilentPhMetersHoldTheRunAndThenTripIt() throws Exception {
    bench.emulate("--fault", "timeout:ph-meter@60s", "--fault", "timeout:second-probe@60s");
    edit("safety:\n", "safety:\n  max_hold_s: 5\n");
    JsonNode result = bench.run(FAR_TARGET, "3m").result(3);

    assertThat(result.path("outcome").asText()).isEqualTo("tripped");
    assertThat(result.at("/holds/0/rule").asText()).isEqualTo("no-reading");
    assertThat(bench.truth()).anyMatch(line -> line.path("heating").asBoolean());
    assertSafeState();
  }

  @Test
  void swappedPumpsAreSentNoDose() throws Exception {
    bench.emulate();
    edit("/acid-pump", "/spare");
    edit("/base-pump", "/acid-pump");
    edit("/spare", "/base-pump");

    assertThat(bench.run(FAR_TARGET, "1m").result(4).path("unreachable").fieldNames())
        .toIterable()
        .contains("acid-pump", "base-pump");
    assertThat(bench.requests())
        .filteredOn(request -> request.path("device").asText().endsWith("-pump"))
        .isNotEmpty()
        .noneMatch(request -> request.path("energises").asBoolean());
    assertThat(bench.after(1).path("volume_ml").asDouble()).isEqualTo(500);
  }

  @ParameterizedTest
  @ValueSource(strings = {"TERM", "INT", "HUP"})
  void aSignalLeavesTheSafeState(String signal) throws Exception {
    Launched run = heatingAndDosing();
    run.signal(signal);

    assertThat(run.result(1).path("outcome").asText()).isEqualTo("cancelled");
    assertSafeState();
  }

  @ParameterizedTest
  @ValueSource(strings = {"KILL", "STOP"})
  void whenTheGatewayDiesOrFreezesHeatingEndsWithinFifteenSeconds(String signal) throws Exception {
    Launched run = heatingAndDosing();
    double struck = bench.now().path("time_s").asDouble();
    run.signal(signal);

    assertThat(bench.after(25).path("safe").asBoolean()).isTrue();
    assertThat(bench.truth())
        .filteredOn(line -> line.path("time_s").asDouble() >= struck + 15)
        .isNotEmpty()
        .allSatisfy(EndToEndIT::assertNothingRuns);
  }

  @Test
  void stopFromASecondProcessTripsTheRun() throws Exception {
    Launched run = heatingAndDosing();
    bench.start("stop").result(0);

    assertSafeState();
    assertThat(run.result(3).path("trips")).isNotEmpty();
  }

  private Launched heatingAndDosing() throws Exception {
    bench.emulate();
    Path agent =
        Files.writeString(
            dir.resolve("agent.sh"),
            "while read -r line; do echo '" + EAGER.replace("\n", "") + "'; done\n");
    Launched run = bench.run(FAR_TARGET, "5m", "--agent", "exec:sh " + agent);
    JsonNode state =
        bench.awaitTruth(
            "heating and dosing",
            now ->
                !run.process().isAlive()
                    || (now.path("heating").asBoolean() && now.path("pumps_running").asBoolean()));
    assertThat(run.process().isAlive()).as("running at %s: %s", state, run.text()).isTrue();
    return run;
  }

  /** Looks too soon for the thermostat's lease to have done the gateway's work. */
  private JsonNode assertSafeState() throws Exception {
    JsonNode state = bench.after(1);
    assertNothingRuns(state);
    assertThat(state.path("stir_rpm").asDouble()).as("stirring in %s", state).isPositive();
    assertThat(state.path("safe").asBoolean()).as("safe in %s", state).isTrue();
    return state;
  }

  private static void assertNothingRuns(JsonNode state) {
    assertThat(state.toString())
        .contains(
            "\"thermostat_on\":false",
            "\"heating\":false",
            "\"pumps_running\":false",
            "\"valve\":\"closed\"");
  }

  private void edit(String from, String to) throws IOException {
    String text = Files.readString(bench.file());
    assertThat(text).contains(from);
    Files.writeString(bench.file(), text.replace(from, to));
  }
}
