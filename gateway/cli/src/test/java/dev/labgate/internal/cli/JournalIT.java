package dev.labgate.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.labgate.internal.cli.EmulatedBench.Launched;
import dev.labgate.internal.terminal.ExitCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Real processes are killed, and the emulators' own log says what reached the pumps. */
@Execution(ExecutionMode.CONCURRENT)
class JournalIT {
  private static final String RECIPE =
      """
      format: 1
      name: two-doses
      steps:
        - set: {stir: 300 rpm}
        - dose: {reagent: acid, amount: 1.1 mL}
        - dose: {reagent: acid, amount: 1.3 mL}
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

  private Printed labgate(String... args) {
    return Printed.by(
        Stream.concat(
                Stream.of(args), Stream.of("--json", "--data", dir.resolve("data").toString()))
            .toArray(String[]::new));
  }

  private Launched startRecipe() throws Exception {
    bench.emulate();
    Files.writeString(
        bench.file(),
        Files.readString(bench.file()).replace("period_s: 5", "period_s: 5, mix_wait_s: 3"));
    Path recipe = Files.writeString(dir.resolve("recipe.yaml"), RECIPE);
    Launched run =
        bench.start(
            "run",
            "--recipe",
            recipe.toString(),
            "--stage",
            "supervised",
            "--operator",
            "Ada",
            "--yes");
    assertThat(run.process().isAlive()).as(run.text()).isTrue();
    return run;
  }

  private List<Double> dosesAtThePump() throws IOException {
    return bench.requests().stream()
        .filter(line -> !line.path("ignored").asText().equals("no motor supply"))
        .map(line -> line.path("request").asText())
        .filter(request -> request.matches("D,[\\d.]+"))
        .map(request -> Double.valueOf(request.substring(2)))
        .toList();
  }

  static LongStream seeds() {
    return LongStream.of(1, 2, 3).limit(Boolean.getBoolean("labgate.long") ? 3 : 1);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aKilledRunGoesOnDoublesNoDoseAndReplays(long seed) throws Exception {
    Launched run = startRecipe();
    // The first is killed as its dose arrives, the others at a seeded moment after the stirrer
    // starts.
    if (seed == 1) {
      bench.await("a dose", () -> !dosesAtThePump().isEmpty());
    } else {
      bench.awaitTruth("stirring", state -> state.path("stir_rpm").asDouble() > 0);
      Thread.sleep(new SplittableRandom(seed).nextLong(15_000));
    }
    JsonNode seen = labgate("runs", "show", "last").json();
    run.process().destroyForcibly().waitFor();

    JsonNode killed = labgate("runs", "show", "last").json();
    assertThat(seen.path("outcome").asText()).as(run.text()).isEqualTo("running");
    assertThat(killed.path("outcome").asText()).isEqualTo("interrupted");
    assertThat(killed.path("events").asLong()).isGreaterThanOrEqualTo(seen.path("events").asLong());
    assertThat(killed.at("/dosed_ml/acid-pump").asDouble() + 1e-9)
        .isGreaterThan(dosesAtThePump().stream().mapToDouble(ml -> ml).sum());
    assertThat(labgate("runs", "verify").code()).isZero();
    Files.delete(dir.resolve("recipe.yaml"));

    JsonNode result = bench.start("resume", "last", "--operator", "Bo", "--yes").result(0);

    assertThat(result.path("run_id")).isEqualTo(killed.path("run_id"));
    assertThat(result.at("/dosed_ml/acid-pump").asDouble()).isCloseTo(2.4, within(1e-9));
    assertThat(dosesAtThePump()).isNotEmpty().doesNotHaveDuplicates().isSubsetOf(1.1, 1.3);
    assertThat(
            labgate("refill", "--bench", bench.file().toString())
                .json()
                .at("/bottles/0/drawn_ml")
                .asDouble())
        .isCloseTo(2.4, within(1e-9));
    assertThat(labgate("runs", "verify").code()).isZero();
    Printed replay = labgate("replay", "last");
    assertThat(replay.code()).as(replay.err()).isZero();
    assertThat(replay.json().path("decisions").asInt()).isGreaterThan(3);
  }

  @Test
  void resumingNeedsAPersonTheSameBenchAndNoLatchedTrip() throws Exception {
    Launched run = startRecipe();
    assertThat(labgate("resume", "last", "--operator", "Bo", "--yes").err())
        .contains("still running");
    run.process().destroyForcibly().waitFor();
    String text = Files.readString(bench.file());

    assertThat(labgate("resume", "last").err()).contains("--operator NAME --yes");
    Files.writeString(bench.file(), text.replace("max: 60", "max: 70"));
    assertThat(labgate("resume", "last", "--operator", "Bo", "--yes").err())
        .contains("bench has changed");
    Files.writeString(bench.file(), text);
    bench.start("stop").exitCode();
    assertThat(labgate("resume", "last", "--operator", "Bo", "--yes").code())
        .isEqualTo(ExitCode.TRIPPED);
    assertThat(labgate("runs", "show", "last").json().path("attempts").asInt()).isEqualTo(1);
  }
}
