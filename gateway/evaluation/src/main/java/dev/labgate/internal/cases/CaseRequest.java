package dev.labgate.internal.cases;

import dev.labgate.internal.agent.Action;
import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.files.Names;
import dev.labgate.internal.scenario.CaseVocabulary;
import dev.labgate.internal.scenario.RuleRow;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What to make a case of. Whatever is left unsaid comes from the run's labels and diagnosis. */
public final class CaseRequest {
  static final int WHOLE_RUN = -1;

  final String run;
  int step = WHOLE_RUN;
  boolean followsLabels = true;
  List<Action> actions = List.of();
  String verdict = "";
  String rule = "";
  String cause = "";
  List<String> redacted = List.of();
  @Nullable CaseKind kind;
  @Nullable String agent;
  @Nullable Path library;

  /** {@code run} is an id, its beginning or end, or {@code last}. */
  public CaseRequest(String run) {
    this.run = run;
  }

  /** One decision, in place of the whole run. */
  public CaseRequest step(int number) {
    if (number < 0) {
      throw new BadInput("steps count from 0");
    }
    step = number;
    return this;
  }

  /** The whole run, even if one of its decisions has been corrected. */
  public CaseRequest wholeRun() {
    followsLabels = false;
    return this;
  }

  /** What the agent should have done. */
  public CaseRequest expect(List<Action> expected) {
    actions = List.copyOf(expected);
    return this;
  }

  /** What the interlock should do: permit, veto, veto:RULE, trip, trip:RULE or no-trip. */
  public CaseRequest verdict(String text) {
    String[] parts = text.split(":", 2);
    verdict = Names.choose("verdict", parts[0].strip(), RuleRow.VERDICTS);
    rule = parts.length == 1 ? "" : Names.choose("rule", parts[1].strip(), CaseVocabulary.RULES);
    return this;
  }

  /**
   * The agent to reproduce the case with, as {@code --agent} takes it. This may start a program, so
   * it must be the user's own word. Without it, only a built-in agent's run can be reproduced.
   */
  public CaseRequest agent(String text) {
    agent = text;
    return this;
  }

  public CaseRequest kind(CaseKind wanted) {
    kind = wanted;
    return this;
  }

  public CaseRequest cause(String text) {
    cause = Case.checkedCause(text);
    return this;
  }

  /** More words to take out of its text. */
  public CaseRequest redact(List<String> words) {
    redacted = List.copyOf(words);
    return this;
  }

  /** In place of {@code cases} in the data directory. */
  public CaseRequest library(Path folder) {
    library = folder;
    return this;
  }
}
