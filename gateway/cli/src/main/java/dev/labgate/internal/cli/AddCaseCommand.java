package dev.labgate.internal.cli;

import dev.labgate.internal.agent.Action;
import dev.labgate.internal.agent.Decision;
import dev.labgate.internal.agent.DecisionReader;
import dev.labgate.internal.cases.AddedCase;
import dev.labgate.internal.cases.CaseKind;
import dev.labgate.internal.cases.CaseMaker;
import dev.labgate.internal.cases.CaseRefused;
import dev.labgate.internal.cases.CaseRequest;
import dev.labgate.internal.cases.Label;
import dev.labgate.internal.cases.Labels;
import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.files.Names;
import dev.labgate.internal.terminal.CommandFailure;
import dev.labgate.internal.terminal.ExitCode;
import dev.labgate.internal.terminal.Operators;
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
    CaseRequest caseRequest = new CaseRequest(run).redact(redacted);
    Optional.ofNullable(step).ifPresent(caseRequest::step);
    Optional.ofNullable(agent).ifPresent(caseRequest::agent);
    Optional.ofNullable(library).ifPresent(caseRequest::library);
    Optional.ofNullable(cause).ifPresent(caseRequest::cause);
    Optional.ofNullable(kind).map(CaseKind::named).ifPresent(caseRequest::kind);
    if (expected != null && expected.strip().matches("(?is)(permit|veto|trip|no.trip).*")) {
      caseRequest.verdict(expected);
    } else if (expected != null) {
      caseRequest.expect(actions(expected));
    }
    AddedCase admitted = admit(caseRequest);
    output()
        .say(
            (admitted.merged() ? "Merged into the " : "Added a ")
                + admitted.added().kind().word()
                + " for "
                + admitted.added().cause()
                + ": "
                + admitted.added().file());
    admitted
        .replaced()
        .forEach(old -> output().say("It replaces " + old + ", of the same decision."));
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
    return ExitCode.DONE;
  }

  private AddedCase admit(CaseRequest caseRequest) {
    try {
      return CaseMaker.add(dataDir(), caseRequest);
    } catch (CaseRefused e) {
      throw new CommandFailure(ExitCode.MISSED, String.valueOf(e.getMessage()));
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
      output().json(label);
      return ExitCode.DONE;
    }
  }
}
