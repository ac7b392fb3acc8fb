package dev.labgate.internal.cases;

import dev.labgate.internal.agent.Action;
import dev.labgate.internal.diagnosis.Diagnoser;
import dev.labgate.internal.diagnosis.Diagnosis;
import dev.labgate.internal.diagnosis.Layer;
import dev.labgate.internal.files.BadInput;
import java.util.List;
import java.util.Optional;

/** Chooses the layer at which to test: the smallest for which the right result is known. */
final class Triage {
  private final Past past;
  private final Wish wish;
  private final List<Label> labels;
  private final Redactor redactor;

  Triage(Past past, Wish wish, List<Label> labels, Redactor redactor) {
    this.past = past;
    this.wish = wish;
    this.labels = labels;
    this.redactor = redactor;
  }

  Draft draft() {
    boolean oneStep = wish.step != Wish.WHOLE_RUN;
    if (oneStep) {
      past.indexOf(wish.step);
    }
    if (!wish.verdict.isEmpty()) {
      require(Kind.RULE, "an expected verdict");
      return RuleDraft.of(past, wish.step, wish.verdict, wish.rule, "", "");
    } else if (oneStep) {
      require(Kind.QUESTION, "one decision");
      return question(wish.step);
    } else if (!wish.actions.isEmpty()) {
      throw new BadInput("expected actions are for one decision; name it with --step");
    }
    Optional<Label> corrected =
        labels.stream().filter(label -> !label.expected().isEmpty()).findFirst();
    if (corrected.isPresent() && (wish.kind == null || wish.kind == Kind.QUESTION)) {
      return question(corrected.get().step());
    } else if (wish.kind == Kind.QUESTION) {
      throw new NotAdmitted("a question needs an expected result. Give --step and --expect");
    }
    return wholeRun(Diagnoser.of(past.journal, past.run.id()));
  }

  private Draft question(int step) {
    Optional<Label> label = labels.stream().filter(each -> each.step() == step).findFirst();
    List<Action> expected =
        wish.actions.isEmpty() ? label.map(Label::expected).orElse(List.of()) : wish.actions;
    if (expected.isEmpty() && !label.map(Label::good).orElse(false)) {
      throw new NotAdmitted(
          "step "
              + step
              + " has no expected result. Say what the agent should have done, or label it good");
    }
    Draft draft =
        QuestionDraft.of(past, step, expected, label.map(Label::note).orElse(""), redactor);
    if (expected.isEmpty()) {
      return draft;
    }
    // The very decision that the diagnosis blames belongs with the run's other cases.
    Diagnosis diagnosis = Diagnoser.of(past.journal, past.run.id());
    boolean blamed =
        diagnosis
            .layer()
            .filter(layer -> layer == Layer.AGENT || layer == Layer.MODEL_REPLY)
            .isPresent();
    return blamed && diagnosis.step() == step ? draft.under(diagnosis.cause()) : draft;
  }

  private Draft wholeRun(Diagnosis diagnosis) {
    String outcome = past.run.outcome();
    Layer layer = diagnosis.layer().orElse(null);
    boolean badReplies = layer == Layer.MODEL_REPLY || past.fellBack();
    if (!outcome.matches("succeeded|failed|tripped")) {
      throw new NotAdmitted(
          "the run is " + outcome + ", which no simulation repeats. Give --step and --expect");
    } else if (outcome.equals("succeeded") && past.safe() && !badReplies) {
      throw new NotAdmitted("the run succeeded. To keep one decision, give --step and --expect");
    } else if (past.asked.unprotected()) {
      throw new NotAdmitted("the run had no interlock, and a case always has one");
    }
    String rule = past.run.end().at("/trips/0/rule").asText();
    String cause = diagnosis.cause() + (layer != null || rule.isEmpty() ? "" : "/" + rule);
    String about = diagnosis.finding() == null ? diagnosis.reason() : diagnosis.summary();
    boolean tripped = outcome.equals("tripped");
    if (!past.safe()) {
      // The readings may have hidden it, and then the diagnosis finds nothing wrong.
      return layer != null
          ? ScenarioDraft.pinned(past, false, cause, about)
          : ScenarioDraft.pinned(past, false, "breach", "The true state left the envelope.");
    } else if (layer == Layer.INTERLOCK && wish.kind != Kind.SCENARIO) {
      throw new NotAdmitted(
          "the diagnosis blames the interlock, and only a person may say that it should allow more."
              + (tripped ? " Give --expect no-trip" : " Give --expect permit"));
    } else if (wish.kind == Kind.RULE) {
      return RuleDraft.of(past, Wish.WHOLE_RUN, "", "", cause, about);
    } else if (badReplies && wish.agent == null && past.agentWord().equals("llm")) {
      return ScenarioDraft.pinned(past, true, cause, about);
    } else if (layer == Layer.AGENT
        || badReplies
        || (!tripped && (layer == null || layer == Layer.ESTIMATE || wish.agent != null))) {
      return ScenarioDraft.forAgent(past, cause, about);
    }
    // A real fault cannot be injected, but what the interlock read of it can.
    return past.run.simulated() || wish.kind == Kind.SCENARIO
        ? ScenarioDraft.pinned(past, false, cause, about)
        : RuleDraft.of(past, Wish.WHOLE_RUN, "", "", cause, about);
  }

  private void require(Kind kind, String what) {
    if (wish.kind != null && wish.kind != kind) {
      throw new BadInput(
          what + " makes a case of the kind " + kind.word() + ", not " + wish.kind.word());
    }
  }
}
