package dev.labgate.internal.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.labgate.internal.journal.Journal;
import dev.labgate.internal.journal.RecordedResult;
import dev.labgate.internal.journal.RunLabels;
import dev.labgate.internal.journal.catalog.ListedRun;
import dev.labgate.internal.terminal.ExitCode;
import dev.labgate.internal.terminal.Operators;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "note", description = "Add to a run a result that was measured elsewhere.")
final class NoteCommand extends Subcommand {
  @Parameters(paramLabel = "RUN", description = RunsCommand.RUN_HELP)
  String run = "";

  @Option(
      names = "--result",
      paramLabel = "KEY=VALUE",
      required = true,
      description =
          "A number or text. The same key again corrects it, and KEY= withdraws it. May be repeated.")
  List<String> typed = new ArrayList<>();

  @Option(
      names = "--operator",
      paramLabel = "NAME",
      description = "Who measured it (default: your user name).")
  String operator = System.getProperty("user.name", "unknown");

  @Override
  int run() {
    String by = Operators.checked(operator);
    List<RecordedResult> results =
        RunLabels.pairs("--result", typed).entrySet().stream()
            .map(
                pair -> RecordedResult.of(pair.getKey(), RecordedResult.value(pair.getValue()), by))
            .toList();
    try (Journal journal = Journal.read(dataDir())) {
      String id = journal.resolve(run);
      JsonNode before = RecordedResult.current(journal.results(id));
      journal.record(id, results);
      for (RecordedResult result : results) {
        JsonNode earlier = before.path(result.key());
        output()
            .say(
                "Run "
                    + id
                    + ": "
                    + result.describe()
                    + (result.value().isTextual() ? ", as text" : "")
                    + (earlier.isMissingNode() ? "." : ". It was " + earlier.asText() + "."));
      }
      output().json(new ListedRun(journal, journal.summary(id)).results());
      return ExitCode.DONE;
    }
  }
}
