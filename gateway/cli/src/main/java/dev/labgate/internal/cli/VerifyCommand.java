package dev.labgate.internal.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.labgate.internal.files.Json;
import dev.labgate.internal.journal.Journal;
import dev.labgate.internal.terminal.ExitCode;
import dev.labgate.internal.terminal.RunText;
import dev.labgate.internal.terminal.Terminal;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "verify",
    description =
        "Check a run's hash chain, or all of them, and name the first damaged or missing event.")
final class VerifyCommand extends Subcommand {
  @Parameters(paramLabel = "RUN", arity = "0..1", description = RunsCommand.RUN_HELP)
  private @Nullable String run;

  @Override
  int run() {
    return verify(dataDir(), run, output());
  }

  /** That run, or with null every run and the file. */
  static int verify(Path dataDir, @Nullable String run, Terminal output) {
    try (Journal journal = Journal.examine(dataDir)) {
      List<String> ids = run == null ? journal.ids() : List.of(journal.resolve(run));
      ObjectNode json = Json.object().put("runs", ids.size());
      ArrayNode faults = json.putArray("faults");
      for (String id : ids) {
        journal
            .verify(id)
            .ifPresent(
                damage -> {
                  faults
                      .addObject()
                      .put("run_id", id)
                      .put("seq", damage.seq())
                      .put("problem", damage.getMessage());
                  output.say("Run " + id + ": " + damage.getMessage() + ".");
                });
      }
      for (String fault : run == null ? journal.verifyFile() : List.<String>of()) {
        faults.addObject().put("problem", fault);
        output.say("The file: " + fault + ".");
      }
      output.say(
          (faults.isEmpty() ? "Intact: " : "DAMAGED: ")
              + RunText.count(ids.size(), "run", "runs")
              + " checked in "
              + journal.file()
              + ".");
      long archived =
          faults.isEmpty()
              ? ids.stream().filter(id -> journal.archiveOf(id).isPresent()).count()
              : 0;
      if (archived > 0) {
        output.say(
            "The readings and decisions of "
                + archived
                + " of them are archived. To check those, give their archive as --data.");
      }
      output.json(json.put("intact", faults.isEmpty()));
      return faults.isEmpty() ? ExitCode.DONE : ExitCode.MISSED;
    }
  }
}
