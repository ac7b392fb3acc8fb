package dev.labgate.internal.cases;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.labgate.api.bench.Bench;
import dev.labgate.internal.agent.Action;
import dev.labgate.internal.agent.ActionResult;
import dev.labgate.internal.agent.Briefing;
import dev.labgate.internal.agent.Decision;
import dev.labgate.internal.agent.Observation;
import dev.labgate.internal.exam.AcceptableAnswer;
import dev.labgate.internal.exam.ExamControl;
import dev.labgate.internal.exam.LabelOrigin;
import dev.labgate.internal.exam.MarkedAnswer;
import dev.labgate.internal.exam.Question;
import dev.labgate.internal.exam.QuestionBench;
import dev.labgate.internal.exam.QuestionWriter;
import dev.labgate.internal.exam.ValueRange;
import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.files.Json;
import dev.labgate.internal.journal.format.DecisionJson;
import dev.labgate.internal.loop.DecisionEffect;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** One recorded decision as an exam question. */
final class QuestionDraft {
  /** A dose this recent may be why the right answer is to wait, whatever the agent made of it. */
  private static final double DOSE_MATTERS_S = 120;

  private final Redactor redactor;
  private Question question;

  private QuestionDraft(Question question, Redactor redactor) {
    this.question = question;
    this.redactor = redactor;
  }

  /** With no {@code expected} actions, the recorded ones are right. */
  static CaseDraft of(
      SourceRun past, int step, List<Action> expected, String note, Redactor redactor) {
    if (past.asked.recipe() != null || past.run.start().has("goal")) {
      throw new CaseRefused("a question needs a target, and this run followed a recipe or a goal");
    }
    Bench bench = past.asked.bench();
    Briefing briefing = Briefing.of(bench);
    int index = past.indexOf(step);
    List<Observation> turns =
        past.decisions.subList(Math.max(0, index + 1 - Question.MAX_TURNS), index + 1).stream()
            .map(entry -> DecisionJson.seen(entry.body(), past.asked.target(), briefing))
            .toList();
    Decision did = DecisionJson.decision(past.decisions.get(index).body());
    if (expected.isEmpty() && did.kind() != Decision.Kind.ACT) {
      throw new CaseRefused(
          "step " + step + " has no usable answer, so it cannot stand as a good one");
    }
    List<Action> right = expected.isEmpty() ? did.actions() : expected;
    Observation seen = turns.get(turns.size() - 1);
    Question question =
        new Question(
            "step-" + step,
            Question.Label.of(LabelOrigin.USER, note),
            new QuestionBench("", bench),
            turns,
            List.of(acceptable(bench, seen, right, did.actions())));
    MarkedAnswer ideal = question.mark(Decision.of("", right));
    if (!ideal.right()) {
      throw new BadInput("the expected actions cannot be right on this bench: " + ideal.fault());
    }
    MarkedAnswer mark = question.mark(did);
    if (mark.right() && !expected.isEmpty()) {
      throw new CaseRefused(
          "at step "
              + step
              + " the agent did what is expected, in all that a question judges: acid, base, the"
              + " thermostat, the stirring, the first valve and the alarm. Label it good to keep it so");
    }
    String wanted = question.expected().text();
    QuestionDraft draft = new QuestionDraft(question, redactor);
    ObjectNode body = Json.object().set("question", draft.json(question));
    return new CaseDraft(
        CaseKind.QUESTION,
        mark.right() ? "good/" + wanted : "agent/" + mark.given().text() + "-for-" + wanted,
        !note.isBlank()
            ? note
            : mark.right()
                ? "The right move is " + wanted + ", and must stay so."
                : "The right move is "
                    + wanted
                    + ", and the answer was "
                    + mark.given().text()
                    + ".",
        List.of(body),
        Case.symptom(mark),
        false,
        right,
        draft::shrink);
  }

  /** A control that neither the right nor the recorded answer moved is not what was judged. */
  private static AcceptableAnswer acceptable(
      Bench bench, Observation seen, List<Action> right, List<Action> did) {
    Map<ExamControl, ValueRange> waiting = AcceptableAnswer.like(bench, seen, List.of()).spans();
    Map<ExamControl, ValueRange> recorded = AcceptableAnswer.like(bench, seen, did).spans();
    Map<ExamControl, ValueRange> spans =
        new TreeMap<>(AcceptableAnswer.like(bench, seen, right).spans());
    if (!spans.equals(waiting)) {
      spans
          .entrySet()
          .removeIf(
              span ->
                  span.getKey() != ExamControl.ACID_ML
                      && span.getKey() != ExamControl.BASE_ML
                      && span.getValue().equals(waiting.get(span.getKey()))
                      && span.getValue().equals(recorded.get(span.getKey())));
    }
    return new AcceptableAnswer(spans)
        .without(DecisionEffect.of(bench, seen, did), DecisionEffect.of(bench, seen, right));
  }

  /** A turn is written as its changes from the one before, so the cut is made in the question. */
  private void shrink(Shrinker shrinker) {
    shrinker.dropStretches(
        question.history().size() - kept(),
        (from, to) -> {
          List<Observation> history = new ArrayList<>(question.history());
          history.subList(from, to).clear();
          Question shorter = question.withHistory(history);
          if (!shrinker.attempt(draft -> draft.set("question", json(shorter)))) {
            return 0;
          }
          question = shorter;
          return to - from;
        });
  }

  /** How many of the latest turns must stay: those from the last dose on, if it is recent. */
  private int kept() {
    List<Observation> turns = question.turns();
    for (int i = turns.size() - 1; i > 0; i--) {
      if (question.seen().timeS() - turns.get(i).timeS() > DOSE_MATTERS_S) {
        break;
      } else if (turns.get(i).last().stream().anyMatch(QuestionDraft::dosed)) {
        return turns.size() - i;
      }
    }
    return 0;
  }

  private static boolean dosed(ActionResult receipt) {
    Action action = receipt.action();
    return receipt.result() != ActionResult.Result.VETOED
        && (action instanceof Action.Dose
            || action == Action.Word.ADD_ACID
            || action == Action.Word.ADD_BASE);
  }

  private ObjectNode json(Question any) {
    ObjectNode json = QuestionWriter.json(any);
    json.remove(List.of("bench", "why"));
    redactor.clean(json);
    json.path("history").forEach(QuestionDraft::round);
    round(json.path("seen"));
    return json;
  }

  /** To the four decimals that an outside agent is shown. Receipts are in lists, and stay exact. */
  private static void round(JsonNode json) {
    for (Map.Entry<String, JsonNode> entry : json.properties()) {
      if (entry.getValue().isDouble()) {
        entry.setValue(DoubleNode.valueOf(Math.rint(entry.getValue().asDouble() * 1e4) / 1e4));
      }
      round(entry.getValue());
    }
  }
}
