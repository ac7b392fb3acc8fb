package dev.labgate.internal.cli;

import static dev.labgate.internal.cli.Outside.LABGATE;
import static dev.labgate.internal.cli.Outside.ROOT;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code labgate mcp} under the official TypeScript client. */
@Execution(ExecutionMode.CONCURRENT)
class McpIT {
  @TempDir Path dir;

  private Printed client(String scene, Object... options) throws Exception {
    Object[] command = {
      "node",
      ROOT.resolve("gateway/cli/src/test/resources/mcp-client.mjs"),
      scene,
      Objects.requireNonNullElse(
          System.getenv("LABGATE_NODE_MODULES"), ROOT.resolve("target/node/node_modules")),
      LABGATE,
      "mcp"
    };
    return new Outside(dir).run(Stream.of(command, options).flatMap(Stream::of).toArray());
  }

  private Printed journal(String... words) {
    return Printed.by(
        Stream.concat(Stream.of(words), Stream.of("--data", dir.resolve("data").toString()))
            .toArray(String[]::new));
  }

  @Test
  void takesTheSimulatorToATargetAndIsVetoedAtNinetyDegrees() throws Exception {
    Printed client = client("target", "--target", "temperature=37,ph=7.4,stir=300", "--json");

    assertThat(client.code()).as(client.err()).isZero();
    assertThat(client.json().path("outcome").asText()).isEqualTo("succeeded");
    assertThat(client.json().at("/final/temperature_c").asDouble()).isBetween(36.0, 38.0);
    assertThat(journal("runs", "show", "last").out()).contains("mcp", "vetoes 1");
    assertThat(journal("replay", "last").code()).isZero();
  }

  @ParameterizedTest
  @CsvSource({"killed, the client left", "stop, the client stopped the run"})
  void aClientThatGoesWhileHeatingLeavesTheSafeState(String scene, String reason) throws Exception {
    EmulatedBench bench = new EmulatedBench(dir);
    try {
      bench.emulate();
      bench.letOthersStart();
      String file = Files.readString(bench.file());
      Files.writeString(
          bench.file(),
          file.replace("period_s: 5", "period_s: 2")
              .replace("    reagent:", "    poll_s: 2\n    reagent:"));
      Printed client =
          client(
              scene, "--bench", bench.file(), "--stage", "supervised", "--operator", "A", "--yes");
      assertThat(client.code()).as(client.err()).isEqualTo(scene.equals("stop") ? 0 : 128 + 9);
      bench.await("the run to end", () -> !journal("runs", "list").out().contains("running"));

      JsonNode truth = bench.after(0.5);
      // Two lines a second: it did not sit out the client's open wait of 40 s.
      assertThat(bench.truth())
          .filteredOn(line -> line.path("heating").asBoolean())
          .hasSizeBetween(1, 60);
      assertThat(truth.path("thermostat_on").asBoolean(true)).isFalse();
      assertThat(truth.path("safe").asBoolean()).isTrue();
      assertThat(journal("runs", "show", "last").out()).contains("cancelled", reason);
    } finally {
      bench.close();
    }
  }
}
