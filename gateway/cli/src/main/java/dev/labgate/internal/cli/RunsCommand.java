package dev.labgate.internal.cli;

import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.journal.Journal;
import dev.labgate.internal.journal.RunSummary;
import dev.labgate.internal.journal.catalog.ListedRun;
import dev.labgate.internal.journal.catalog.RunCatalog;
import dev.labgate.internal.journal.export.RunOverview;
import dev.labgate.internal.report.Table;
import dev.labgate.internal.terminal.ExitCode;
import dev.labgate.internal.terminal.Terminal;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "runs",
    description = "List, compare, export, verify and archive the runs in the journal.",
    synopsisSubcommandLabel = "COMMAND",
    subcommands = {
      RunsCommand.ListRuns.class,
      TableCommand.class,
      RunsCommand.Show.class,
      NoteCommand.class,
      ExportCommand.class,
      TraceCommand.class,
      VerifyCommand.class,
      BackupCommand.class,
      ArchiveCommand.class,
      RestoreCommand.class
    })
final class RunsCommand extends Subcommand {
  static final String RUN_HELP = "A run's id, its beginning or end, or 'last'.";

  @Override
  int run() {
    throw new BadInput(
        "name what to do: runs list, table, show, note, export, trace, verify, backup, archive or restore");
  }

  static void print(Table runs, Journal journal, Terminal output) {
    if (runs.rows().isEmpty()) {
      output.say(
          (journal.ids().isEmpty() ? "No runs in " : "No such runs in ") + journal.file() + ".");
    } else {
      runs.plain().lines().forEach(output::say);
    }
  }

  /** Warns if any of them is damaged. */
  static int exitCode(List<ListedRun> runs, Terminal output) {
    if (runs.stream().anyMatch(run -> run.text("outcome").equals(RunSummary.DAMAGED))) {
      output.warn("labgate: the journal is damaged; 'labgate runs verify' says where");
      return ExitCode.MISSED;
    }
    return ExitCode.DONE;
  }

  @Command(
      name = "list",
      sortOptions = false,
      description = "The runs, oldest first. With --bench: that bench's.")
  static final class ListRuns extends Subcommand {
    @Mixin RunFilterOptions wanted = new RunFilterOptions();

    @Override
    int run() {
      try (Journal journal = Journal.read(dataDir())) {
        List<ListedRun> runs = new RunCatalog().latest(journal, wanted.filter(this), wanted.last);
        if (output().isJson()) {
          output().json(Map.of("runs", runs.stream().map(ListedRun::json).toList()));
        } else {
          Table table = Table.of("Runs", "", "Run", "Outcome", "Stage", "Bench", "Task", "Labels");
          for (ListedRun run : runs) {
            table.add(
                run.id(),
                run.outcome(),
                run.text("stage"),
                run.text("bench"),
                run.text("task"),
                run.labels().describe());
          }
          print(table, journal, output());
        }
        return exitCode(runs, output());
      }
    }
  }

  @Command(name = "show", description = "A run's result, doses, alarms, trips and restarts.")
  static final class Show extends Subcommand {
    private static final int MOST_LINES = 60;

    @Parameters(paramLabel = "RUN", description = RUN_HELP)
    String run = "";

    @Override
    int run() {
      try (Journal journal = Journal.read(dataDir())) {
        RunOverview account = new RunOverview(journal, journal.resolve(run));
        account.summary().forEach(output()::say);
        output().say("");
        account.timeline(MOST_LINES).plain().lines().forEach(output()::say);
        output().json(account.json());
        return ExitCode.DONE;
      }
    }
  }
}
