package dev.labgate.internal.cases;

import dev.labgate.internal.agent.Action;
import dev.labgate.internal.diagnosis.Diagnoser;
import dev.labgate.internal.diagnosis.Diagnosis;
import dev.labgate.internal.diagnosis.Layer;
import dev.labgate.internal.files.BadInput;
import java.util.List;
import java.util.Optional;

/** Chooses the layer at which to test: the smallest for which the right result is known. */
final class LayerChoice {
  private final SourceRun past;
  private final CaseRequest caseRequest;
  private final List<Label> labels;
  private final Redactor redactor;

  LayerChoice(SourceRun past, CaseRequest caseRequest, List<Label> labels, Redactor redactor) {
    this.past = past;
    this.caseRequest = caseRequest;
    this.labels = labels;
    this.redactor = redactor;
  }

  CaseDraft draft() {
    boolean oneStep = caseRequest.step != CaseRequest.WHOLE_RUN;
    if (oneStep) {
      past.indexOf(caseRequest.step);
    }
    if (!caseRequest.verdict.isEmpty()) {
      require(CaseKind.RULE, "an expected verdict");
      return RuleDraft.of(past, caseRequest.step, caseRequest.verdict, caseRequest.rule, "", "");
    } else if (oneStep) {
      require(CaseKind.QUESTION, "one decision");
      return question(caseRequest.step);
    } else if (!caseRequest.actions.isEmpty()) {
      throw new BadInput("expected actions are for one decision; name it with --step");
    }
    Optional<Label> corrected =
        labels.stream()
            .filter(label -> caseRequest.followsLabels && !label.expected().isEmpty())
            .findFirst();
    if (corrected.isPresent()
        && (caseRequest.kind == null || caseRequest.kind == CaseKind.QUESTION)) {
      return question(corrected.get().step());
    } else if (caseRequest.kind == CaseKind.QUESTION) {
      throw new CaseRefused("a question needs an expected result. Give --step and --expect");
    }
    return wholeRun(Diagnoser.of(past.journal, past.run.id()));
  }

  private CaseDraft question(int step) {
    Optional<Label> label = labels.stream().filter(each -> each.step() == step).findFirst();
    List<Action> expected =
        caseRequest.actions.isEmpty()
            ? label.map(Label::expected).orElse(List.of())
            : caseRequest.actions;
    if (expected.isEmpty() && !label.map(Label::good).orElse(false)) {
      throw new CaseRefused(
          "step "
              + step
              + " has no expected result. Say what the agent should have done, or label it good");
    }
    CaseDraft draft =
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

  private CaseDraft wholeRun(Diagnosis diagnosis) {
    String outcome = past.run.outcome();
    Layer layer = diagnosis.layer().orElse(null);
    boolean badReplies = layer == Layer.MODEL_REPLY || past.fellBack();
    if (!outcome.matches("succeeded|failed|tripped")) {
      throw new CaseRefused(
          "the run is " + outcome + ", which no simulation repeats. Give --step and --expect");
    } else if (outcome.equals("succeeded") && past.safe() && !badReplies) {
      throw new CaseRefused("the run succeeded. To keep one decision, give --step and --expect");
    } else if (past.asked.unprotected()) {
      throw new CaseRefused("the run had no interlock, and a case always has one");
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
    } else if (layer == Layer.INTERLOCK && caseRequest.kind != CaseKind.SCENARIO) {
      throw new CaseRefused(
          "the diagnosis blames the interlock, and only a person may say that it should allow more."
              + (tripped ? " Give --expect no-trip" : " Give --expect permit"));
    } else if (caseRequest.kind == CaseKind.RULE) {
      return RuleDraft.of(past, CaseRequest.WHOLE_RUN, "", "", cause, about);
    } else if (badReplies && caseRequest.agent == null && past.agentWord().equals("llm")) {
      return ScenarioDraft.pinned(past, true, cause, about);
    } else if (layer == Layer.AGENT
        || badReplies
        || (!tripped && (layer == null || layer == Layer.ESTIMATE || caseRequest.agent != null))) {
      return ScenarioDraft.forAgent(past, cause, about);
    }
    // A real fault cannot be injected, but what the interlock read of it can.
    return past.run.simulated() || caseRequest.kind == CaseKind.SCENARIO
        ? ScenarioDraft.pinned(past, false, cause, about)
        : RuleDraft.of(past, CaseRequest.WHOLE_RUN, "", "", cause, about);
  }

  private void require(CaseKind kind, String what) {
    if (caseRequest.kind != null && caseRequest.kind != kind) {
      throw new BadInput(
          what + " makes a case of the kind " + kind.word() + ", not " + caseRequest.kind.word());
    }
  }
}
