package dev.labgate.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.labgate.internal.cli.EmulatedBench.Launched;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@Execution(ExecutionMode.CONCURRENT)
class LatchIT {
  @Test
  void aStopBarsRunsUntilAResetThatEnergisesNothing(@TempDir Path dir) throws Exception {
    EmulatedBench bench = new EmulatedBench(dir);
    try {
      bench.emulate();
      assertThat(bench.start("stop").result(0).path("via").asText()).isEqualTo("direct");
      assertThat(bench.run("stir=300", "3m").result(3).toString()).contains("labgate reset");
      bench.start("reset", "--operator", "B").result(0);
      assertThat(bench.requests()).noneMatch(request -> request.path("energises").asBoolean());

      Launched run = bench.run("stir=300", "3m");
      bench.awaitTruth("stirring", state -> state.path("stir_rpm").asDouble() > 0);
      assertThat(bench.start("read").result(4).path("error").asText())
          .contains("process " + run.process().pid());
      bench.start("ack", "--operator", "B").result(0);
    } finally {
      bench.close();
    }
  }
}
