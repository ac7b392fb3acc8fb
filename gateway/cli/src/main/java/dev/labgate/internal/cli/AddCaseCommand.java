package dev.labgate.internal.cli;

import dev.labgate.internal.agent.Action;
import dev.labgate.internal.agent.Decision;
import dev.labgate.internal.agent.DecisionReader;
import dev.labgate.internal.cases.Admitted;
import dev.labgate.internal.cases.Cases;
import dev.labgate.internal.cases.Kind;
import dev.labgate.internal.cases.Label;
import dev.labgate.internal.cases.Labels;
import dev.labgate.internal.cases.NotAdmitted;
import dev.labgate.internal.cases.Wish;
import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.files.Names;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "add",
    sortOptions = false,
    description = "Turn a failed run, or one decision, into a case. Exit 1 if it is not admitted.")
final class AddCaseCommand extends Subcommand {
  private static final String ACTIONS = "words such as add_base,wait, or actions as JSON";

  @Parameters(paramLabel = "RUN", description = RunsCommand.RUN_HELP)
  String run = "";

  @Option(names = "--step", paramLabel = "N", description = "One decision, counted from 0.")
  private @Nullable Integer step;

  @Option(
      names = "--expect",
      paramLabel = "E",
      description =
          "What the agent should have done: "
              + ACTIONS
              + ". Or the interlock: permit, veto[:RULE], trip[:RULE] or no-trip.")
  private @Nullable String expected;

  @Option(
      names = "--agent",
      paramLabel = "A",
      description =
          "The agent to reproduce it with. Needed unless the run's was rule, model or idle.")
  private @Nullable String agent;

  @Option(names = "--library", paramLabel = "DIR", description = "Default: cases, under --data.")
  private @Nullable Path library;

  @Option(
      names = "--kind",
      paramLabel = "K",
      description = "rule, question or scenario (default: the smallest that fits).")
  private @Nullable String kind;

  @Option(
      names = "--cause",
      paramLabel = "CAUSE",
      description = "Its group (default: the diagnosis's).")
  private @Nullable String cause;

  @Option(
      names = "--redact",
      paramLabel = "WORD",
      description = "More to take out of its text. May be repeated.")
  List<String> redacted = new ArrayList<>();

  @Override
  int run() {
    Wish wish = new Wish(run).redact(redacted);
    Optional.ofNullable(step).ifPresent(wish::step);
    Optional.ofNullable(agent).ifPresent(wish::agent);
    Optional.ofNullable(library).ifPresent(wish::library);
    Optional.ofNullable(cause).ifPresent(wish::cause);
    Optional.ofNullable(kind).map(Kind::named).ifPresent(wish::kind);
    if (expected != null && expected.strip().matches("(?is)(permit|veto|trip|no.trip).*")) {
      wish.verdict(expected);
    } else if (expected != null) {
      wish.expect(actions(expected));
    }
    Admitted admitted = admit(wish);
    output()
        .say(
            (admitted.merged() ? "Merged into the " : "Added a ")
                + admitted.added().kind().word()
                + " for "
                + admitted.added().cause()
                + ": "
                + admitted.added().file());
    output()
        .say(
            "It reproduces, and shrank from "
                + admitted.sizeBefore()
                + " characters to "
                + admitted.sizeAfter()
                + (admitted.least() ? "." : ", when the trials ran out."));
    output()
        .say(
            admitted.problems().isEmpty()
                ? "It passes now, and guards against a change."
                : "It fails until this is mended: " + String.join("; ", admitted.problems()));
    output().json(admitted.json());
    return Exit.DONE;
  }

  private Admitted admit(Wish wish) {
    try {
      return Cases.add(dataDir(), wish);
    } catch (NotAdmitted e) {
      throw new Failure(Exit.MISSED, String.valueOf(e.getMessage()));
    }
  }

  private static List<Action> actions(String typed) {
    String text = typed.strip();
    String list =
        text.startsWith("[")
            ? text
            : text.startsWith("{")
                ? "[" + text + "]"
                : "[\"" + Names.fold(text).replaceAll("\\s*,\\s*", "\",\"") + "\"]";
    Decision decision = DecisionReader.read("{\"actions\":" + list + "}");
    if (decision.actions().isEmpty()) {
      throw new BadInput(
          "--expect takes "
              + ACTIONS
              + decision.reason().replaceFirst("^malformed decision:", ", but"));
    }
    return decision.actions();
  }

  @Command(
      name = "label",
      sortOptions = false,
      description = "Say whether one decision was good or bad.")
  static final class LabelStep extends Subcommand {
    @Parameters(index = "0", paramLabel = "RUN", description = RunsCommand.RUN_HELP)
    String run = "";

    @Parameters(index = "1", paramLabel = "good|bad", description = "The label.")
    String word = "";

    @Option(
        names = "--step",
        paramLabel = "N",
        required = true,
        description = "The decision, counted from 0.")
    int step;

    @Option(
        names = "--operator",
        paramLabel = "NAME",
        required = true,
        description = "Who says so.")
    String operator = "";

    @Option(
        names = "--expect",
        paramLabel = "E",
        description = "What should have been done: " + ACTIONS + ".")
    private @Nullable String expected;

    @Option(names = "--note", paramLabel = "TEXT", description = "Why.")
    String note = "";

    @Override
    int run() {
      String chosen = Names.choose("label", word, List.of("good", "bad"));
      Label label =
          new Labels(dataDir())
              .put(
                  run,
                  step,
                  chosen.equals("good"),
                  expected == null ? List.of() : actions(expected),
                  Operators.checked(operator),
                  note);
      output().say("Step " + step + " of run " + label.runId() + " is labelled " + chosen + ".");
      output().json(label.json());
      return Exit.DONE;
    }
  }
}
