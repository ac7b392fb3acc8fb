package dev.labgate.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.labgate.internal.cli.PageShell.Exchange;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Types the tutorial's commands into a shell, and expects its output and exit codes. */
@Execution(ExecutionMode.CONCURRENT)
class TutorialIT {
  @Test
  void leadsFromAFailingAgentToAGreenCompare(@TempDir Path dir) throws Exception {
    try (PageShell shell = new PageShell(dir)) {
      for (String block : PageShell.blocks("docs/cases.md", "console")) {
        for (Exchange exchange : Exchange.in(block)) {
          shell.type(exchange);
        }
      }
      assertThat(shell.history())
          .containsSubsequence(
              "labgate run", "diagnose", "cases add", "sed", "cases run", "compare");
    }
  }
}
