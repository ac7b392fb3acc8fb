package dev.labgate.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.labgate.internal.cli.EmulatedBench.Launched;
import dev.labgate.internal.terminal.ExitCode;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** A recipe over real links, with a second terminal that answers, pauses and continues it. */
@Execution(ExecutionMode.CONCURRENT)
class RecipeIT {
  private static final String RECIPE =
      """
      format: 1
      name: short
      steps:
        - set: {temperature: 25 °C, stir: 300 rpm}
        - ask: Is the sample in?
        - dose: {reagent: base, amount: 1 mL}
        - soak: 5 s
      """;

  @Test
  @Soak
  void aShortRecipeRunsUnchangedOnTheSimulatorAndAgainstTheEmulators(@TempDir Path dir)
      throws Exception {
    String recipe = Files.writeString(dir.resolve("short.yaml"), RECIPE).toString();
    JsonNode rehearsed = Printed.by("run", "--recipe", recipe, "--rehearse", "--json").json();
    EmulatedBench bench = new EmulatedBench(dir);
    try {
      bench.emulate();
      String file = bench.file().toString();
      Path report = dir.resolve("report");
      Launched run =
          bench.start(
              "run",
              "--recipe",
              recipe,
              "--stage",
              "supervised",
              "--operator",
              "Ada",
              "--yes",
              "--report",
              report.toString());
      bench.await(
          "the question", () -> !run.process().isAlive() || run.text().contains("answer yes"));
      assertThat(run.text()).contains("labgate answer yes");

      assertThat(Printed.by("pause", "--bench", file, "--operator", "Bo").code()).isZero();
      bench.await("the pause", () -> run.text().contains("paused by Bo in step 2"));
      assertThat(Printed.by("answer", "yes", "--bench", file, "--operator", "Bo").code())
          .isEqualTo(ExitCode.MISSED);
      assertThat(Printed.by("continue", "--bench", file).code()).isZero();
      bench.await(
          "the question again",
          () -> Printed.by("answer", "--bench", file).out().contains("Is the sample in?"));
      assertThat(bench.now().path("ph").asDouble()).isCloseTo(7, within(0.01));
      assertThat(Printed.by("answer", "yes", "--bench", file, "--operator", "Bo").code()).isZero();

      JsonNode result = run.result(0);
      assertThat(result.at("/recipe/steps/1/answer").asText()).isEqualTo("yes, by Bo");
      assertThat(result.at("/recipe/paused_s").asDouble()).isPositive();
      assertThat(result.path("dosed_ml")).isEqualTo(rehearsed.path("dosed_ml"));
      assertThat(bench.now().path("ph").asDouble())
          .isCloseTo(rehearsed.at("/truth/final/ph").asDouble(), within(0.02));
      assertThat(report.resolve("report.html")).content().contains("<svg");
    } finally {
      bench.close();
    }
  }
}
