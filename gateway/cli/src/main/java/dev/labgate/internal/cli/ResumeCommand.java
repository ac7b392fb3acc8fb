package dev.labgate.internal.cli;

import dev.labgate.api.Clock;
import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.files.Durations;
import dev.labgate.internal.files.Names;
import dev.labgate.internal.journal.Journal;
import dev.labgate.internal.journal.RunSummary;
import dev.labgate.internal.journal.Secrets;
import dev.labgate.internal.journal.catalog.ListedRun;
import dev.labgate.internal.journal.export.RunOverview;
import dev.labgate.internal.journal.format.RecordedTask;
import dev.labgate.internal.journal.recording.Recovery;
import dev.labgate.internal.terminal.RunText;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "resume",
    description =
        "Go on with a run that was killed, cancelled or tripped, from its last checkpoint.")
final class ResumeCommand extends Subcommand {
  @Parameters(paramLabel = "RUN", description = RunsCommand.RUN_HELP)
  String run = "";

  @Option(names = "--operator", paramLabel = "NAME", description = "Who has inspected the bench.")
  private @Nullable String operator;

  @Option(names = "--yes", description = "That person confirms, with no prompt.")
  boolean yes;

  @Option(
      names = "--agent",
      paramLabel = "A",
      description = "The run's own agent, in full, if its command held a secret.")
  private @Nullable String agent;

  @Option(
      names = "--report",
      paramLabel = "DIR",
      description = "Write the report of the whole run here, earlier attempts included.")
  private @Nullable Path reportDir;

  @Override
  int run() throws IOException, InterruptedException {
    Recovery recovery;
    try (Journal journal = Journal.read(dataDir())) {
      recovery = new Recovery(journal, journal.resolve(run));
    }
    String agentText = agent(recovery.assignment());
    tell(recovery);
    return handTo(RunCommand.resuming(recovery, agentText, operator, yes, reportDir));
  }

  private @Nullable String agent(RecordedTask asked) {
    String recorded = asked.agent();
    if (agent == null && recorded.contains(Secrets.MARK)) {
      throw new BadInput(
          "the agent's command held a secret, which the journal did not keep; give it again with --agent");
    }
    String pattern = java.util.regex.Pattern.quote(recorded).replace(Secrets.MARK, "\\E.+\\Q");
    if (agent != null && !agent.matches(pattern)) {
      throw new BadInput("a run goes on with its own agent, which is " + Names.quote(recorded));
    }
    return asked.recipe() != null ? null : Objects.requireNonNullElse(agent, recorded);
  }

  /** What the person is asked to confirm. */
  private void tell(Recovery recovery) {
    RunSummary summary = recovery.run();
    output()
        .say(
            "Run "
                + summary.id()
                + " ("
                + ListedRun.task(summary)
                + "): "
                + summary.outcome()
                + " at "
                + RunText.clock(Clock.toSeconds(recovery.lastNanos()))
                + (summary.simulated()
                    ? ""
                    : ", "
                        + Durations.describe(
                            Clock.toSeconds(recovery.nanosNow() - recovery.lastNanos()))
                        + " ago")
                + ".");
    recovery.trip().ifPresent(trip -> output().say("It had tripped: " + trip.text("reason")));
    output()
        .say(
            recovery
                .decision()
                .map(
                    last ->
                        "It goes on after decision "
                            + last.text("step")
                            + ": "
                            + (last.text("doing").isEmpty() ? "" : last.text("doing") + "; ")
                            + last.body().at("/answer/reason").asText())
                .orElse("It had made no decision, and starts from its beginning."));
    RunOverview.lines(recovery.dosed()).forEach(output()::say);
    if (recovery.assignment().recipe() != null
        && recovery.dosed().values().stream().anyMatch(dosed -> dosed.cutMl() > 0)) {
      output().say("If a dose step was cut short, it goes on with what certainly did not flow.");
    }
    if (recovery.partlyDosed()) {
      output().say("Only some of that decision's doses were sent. The others are not sent now.");
    }
    output().say("");
  }
}
