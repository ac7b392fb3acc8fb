package dev.labgate.internal.run;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.labgate.api.Clock;
import dev.labgate.internal.agent.Goal;
import dev.labgate.internal.agent.LlmExchange;
import dev.labgate.internal.agent.ModelUse;
import dev.labgate.internal.loop.Plan;
import dev.labgate.internal.loop.Step;
import dev.labgate.internal.recipe.OperatorInbox;
import dev.labgate.internal.recipe.OperatorInput;
import dev.labgate.internal.recipe.OperatorMessage;
import dev.labgate.internal.report.Text;
import dev.labgate.internal.terminal.KeyboardAnswers;
import dev.labgate.internal.terminal.RunReport;
import dev.labgate.internal.terminal.RunText;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** What a language model adds to a run: its plan and who agrees to it, a take-over, its cost. */
final class LlmRun {
  private final RunContext context;
  private final @Nullable OperatorInbox inbox;
  private volatile ModelUse use = ModelUse.NONE;
  private volatile @Nullable LlmExchange latest;
  private int questionTold;
  private volatile List<LlmExchange.Leg> legs = List.of();

  /** With {@code reviewed}, a goal's plan waits for a person's yes. */
  LlmRun(RunContext context, boolean reviewed) {
    this.context = context;
    inbox = reviewed ? new OperatorInbox() : null;
  }

  @Nullable OperatorInbox inbox() {
    return inbox;
  }

  Goal goal(String text, double maxTimeS) {
    if (inbox == null) {
      return new Goal(text, maxTimeS, null);
    }
    AtomicInteger number = new AtomicInteger(1);
    OperatorInput person =
        context.output().isTerminal() ? new KeyboardAnswers(inbox, System.in, 0) : inbox;
    return new Goal(
        text,
        maxTimeS,
        plan -> {
          OperatorMessage said =
              person.heard(
                  new OperatorInput.Question(number.get(), "Carry out this plan? " + plan + "."));
          if (said.word() != OperatorMessage.Word.YES && said.word() != OperatorMessage.Word.NO) {
            return null;
          }
          number.incrementAndGet(); // An answer to one plan must not pass for one to the next.
          return new Goal.Answer(said.word() == OperatorMessage.Word.YES, said.operator());
        });
  }

  /** What may block on a terminal goes to {@code slow}. */
  void watch(Plan plan, Executor slow) {
    plan.onStep(step -> step(step, slow));
  }

  void finish(RunReport report) {
    LlmExchange last = latest;
    if (last == null) {
      return;
    }
    LlmExchange.Source source = last.source();
    ObjectNode json =
        use.json()
            .put("model", source.model())
            .put("prompt", source.prompt().name())
            .put("prompt_version", source.prompt().version())
            .put("fallback", last.fallback().isEmpty() ? null : last.fallback());
    legs.forEach(leg -> json.withArrayProperty("plan").add(leg.json()));
    List<String> lines = new ArrayList<>();
    lines.add(
        String.format(
            Locale.ROOT,
            "Model %s, prompt %s version %d: %s, %d unusable, %d unanswered; %s%d tokens%s.",
            source.model(),
            source.prompt().name(),
            source.prompt().version(),
            RunText.count(use.calls(), "call", "calls"),
            use.unusable(),
            use.unanswered(),
            use.estimated() > 0 ? "about " : "",
            use.tokensIn() + use.tokensOut(),
            use.cost() > 0 ? ", costing " + Text.number(use.cost(), 3) : ""));
    if (!last.fallback().isEmpty()) {
      lines.add("THE RULE AGENT FINISHED THIS RUN, since " + last.fallback());
    }
    report.section("llm", json, lines);
  }

  private void step(Step step, Executor slow) {
    LlmExchange exchange = step.decision().exchange();
    if (exchange == null) {
      return;
    }
    if (!exchange.fallback().isEmpty() && use.takeOvers() == 0) {
      say(step, slow, "AGENT", "the rule agent takes over, since " + exchange.fallback());
    }
    latest = exchange;
    use = use.after(exchange);
    if (!exchange.plan().isEmpty()) {
      legs = exchange.plan();
      for (int part = 0; part < legs.size(); part++) {
        say(step, slow, "plan", (part + 1) + ". " + legs.get(part));
      }
    }
    OperatorInput.Question open = inbox == null ? null : inbox.question().orElse(null);
    if (open != null && open.number() != questionTold) {
      questionTold = open.number();
      say(
          step,
          slow,
          "ANSWER",
          (open.number() == 1 ? "carry out this plan? " : open.text() + " ")
              + (context.output().isTerminal() ? "Type yes or no, and Enter; or, from" : "From")
              + " another terminal: labgate answer yes --operator NAME"
              + context.benchOptions());
    }
  }

  private void say(Step step, Executor slow, String kind, String text) {
    String clock = RunText.clock(Clock.toSeconds(step.nanos()));
    slow.execute(
        () -> context.output().say(String.format(Locale.ROOT, "%8s  %-7s  %s", clock, kind, text)));
  }
}
