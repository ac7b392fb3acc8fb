package dev.labgate.internal.llm;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.labgate.api.Quantity;
import dev.labgate.internal.agent.Action;
import dev.labgate.internal.agent.Agent;
import dev.labgate.internal.agent.Agents;
import dev.labgate.internal.agent.Decision;
import dev.labgate.internal.agent.DecisionReader;
import dev.labgate.internal.agent.Goal;
import dev.labgate.internal.agent.LlmExchange;
import dev.labgate.internal.agent.LlmExchange.Failure;
import dev.labgate.internal.agent.LlmExchange.Leg;
import dev.labgate.internal.agent.LlmExchange.Result;
import dev.labgate.internal.agent.LlmExchange.Usage;
import dev.labgate.internal.agent.Observation;
import dev.labgate.internal.agent.Resumable;
import dev.labgate.internal.files.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Asks a language model for each decision, or for a plan and again when that meets trouble. What it
 * cannot use does nothing, and when the model keeps failing the rule agent has the rest of the run.
 */
final class LlmAgent implements Resumable {
  static final int STRIKES = 3;
  static final String REVISION = "revision";
  static final String WAITS = "waits";
  private static final int MOST_REVISIONS = 10;
  private static final int LONGEST_REFUSAL = 500;

  /** A decision, and what the reply had to do with it. */
  private record Reading(Decision decision, Result result, List<Leg> plan) {
    static Reading unusable(String why) {
      return new Reading(
          new Decision(Decision.Kind.MALFORMED, "unusable reply: " + why, List.of(), null),
          Result.UNUSABLE,
          List.of());
    }
  }

  private final Prompt prompt;
  private final LanguageModel model;
  private final LlmBudget budget;
  private final @Nullable Goal goal;
  private final LlmExchange.Source source;
  private final RecentDecisions history;
  private final Agent controller = Agents.named("model").newAgent();
  private final Agent rule = Agents.named("rule").newAgent();
  private @Nullable PlanProgress course;
  private final PlanTrouble trouble = new PlanTrouble();

  /** A new plan that waits for a person, and the rest of the old that it was to replace. */
  private List<Leg> proposed = List.of();

  private List<Leg> replaced = List.of();
  private boolean proposalRefused;
  private int revisions;
  private String fallback = "";
  private int strikes;
  private long spentTokens;
  private double spentCost;

  LlmAgent(Prompt prompt, LanguageModel model, LlmBudget budget, @Nullable Goal goal) {
    this.prompt = prompt;
    this.model = model;
    this.budget = budget;
    this.goal = goal;
    source = prompt.on(model.name());
    history = new RecentDecisions(prompt.history());
  }

  @Override
  public Decision decide(Observation seen) {
    if (!fallback.isEmpty()) {
      return fallBack(seen, List.of());
    } else if (course != null) {
      return follow(course, seen);
    } else if (prompt.plans() && goal == null && seen.target().isEmpty()) {
      return unasked(Decision.WAIT, List.of());
    }
    String question = withGoal(history.question(seen));
    ModelReply reply = ask(question, seen);
    Failure failure = reply.failure();
    if (failure != null && failure.kind() == Failure.Kind.BUDGET) {
      if (goal != null) {
        return unasked(noPlan(failure.message()), reply.failures());
      }
      fallback = failure.message();
      return fallBack(seen, reply.failures());
    }
    Reading reading = read(reply, seen);
    history.add(seen, reading.decision().reason(), reading.decision().actions());
    return asked(afterStrikes(reading), reading, question, reply);
  }

  /** Whatever comes of asking again, the plan in hand is better than none. */
  private Decision follow(PlanProgress plan, Observation seen) {
    proposalRefused = false;
    List<String> news = trouble.see(seen, plan.hasLostTarget(seen));
    if (news.isEmpty()
        || !plan.begun()
        || !proposed.isEmpty()
        || revisions >= MOST_REVISIONS
        || budget.objection(spentTokens, spentCost).isPresent()
        || !model.mayBeAskedAgain()) {
      Decision step = goOn(plan, seen);
      LlmExchange exchange =
          new LlmExchange(
              source, Result.NOT_ASKED, "", Usage.NONE, List.of(), takenUpSince(plan), "");
      return new Decision(step.kind(), step.reason(), step.actions(), null, exchange);
    }
    revisions++;
    ObjectNode json = new RecentDecisions(0).question(seen).put("held_s", Math.rint(plan.heldS()));
    json.set("plan", Json.tree(plan.rest()));
    String question = withGoal(json.set("trouble", Json.tree(news)));
    ModelReply reply = ask(question, seen);
    Reading reading = read(reply, seen);
    Decision said = reading.decision();
    if (reading.result() == Result.USED && said.kind() != Decision.Kind.ACT) {
      return asked(said, reading, question, reply);
    }
    Decision step = goOn(plan, seen);
    String reason =
        reading.result() == Result.USED ? said.reason() : "the plan stands; " + said.reason();
    return asked(
        step.kind() == Decision.Kind.ACT ? Decision.of(reason, step.actions()) : step,
        new Reading(said, reading.result(), takenUpSince(plan)),
        question,
        reply);
  }

  /** The whole plan, if another has just come into force. One that was only proposed is not it. */
  private List<Leg> takenUpSince(PlanProgress earlier) {
    return course == null || course.equals(earlier) ? List.of() : course.whole();
  }

  /** Takes up a proposed plan once whoever must agree to it has. */
  private Decision goOn(PlanProgress plan, Observation seen) {
    PlanProgress current = plan;
    if (!proposed.isEmpty()) {
      Goal.Answer answer =
          goal == null || goal.reviewer() == null
              ? new Goal.Answer(true, "")
              : goal.reviewer().on(PlanProgress.describe(proposed));
      if (answer != null) {
        proposalRefused = !answer.yes();
        current = answer.yes() && plan.rest().equals(replaced) ? plan.revised(proposed) : plan;
        proposed = List.of();
      }
    }
    course = current;
    return current.decide(seen);
  }

  private String withGoal(ObjectNode question) {
    return (goal == null ? question : question.put("goal", goal.text())).toString();
  }

  private ModelReply ask(String question, Observation seen) {
    JsonNode schema =
        prompt.plans() ? ReplySchema.ofPlan(seen.bench()) : ReplySchema.ofDecision(seen.bench());
    ModelReply reply =
        budget
            .objection(spentTokens, spentCost)
            .map(why -> ModelReply.failed(Failure.Kind.BUDGET, 0, why))
            .orElseGet(() -> model.ask(prompt.instructions(), question, schema));
    spentTokens += reply.usage().tokens();
    spentCost += reply.usage().cost();
    return reply;
  }

  private Decision asked(Decision decision, Reading reading, String question, ModelReply reply) {
    LlmExchange exchange =
        new LlmExchange(
            source,
            reading.result(),
            question,
            reply.usage(),
            reply.failures(),
            reading.plan(),
            "");
    return new Decision(
        decision.kind(), decision.reason(), decision.actions(), reply.text(), exchange);
  }

  @Override
  public void recall(Observation seen, List<Action> did) {
    history.question(seen);
    history.add(seen, "", did);
    controller.recall(seen, did);
  }

  @Override
  public void abort() {
    model.abort();
    if (goal != null && goal.reviewer() != null) {
      goal.reviewer().leave();
    }
  }

  @Override
  public JsonNode checkpoint() {
    ObjectNode json =
        Json.object()
            .put("format", 1)
            .put("tokens", spentTokens)
            .put("cost", spentCost)
            .put("strikes", strikes)
            .put("fallback", fallback);
    if (course != null) {
      course.save(json.put("revisions", revisions));
    }
    if (!proposed.isEmpty() || proposalRefused) {
      json.put(REVISION, proposalRefused ? "refused" : WAITS);
    }
    return json;
  }

  @Override
  public void restore(JsonNode checkpoint) {
    if (checkpoint.path("format").asInt(1) != 1) {
      throw new IllegalArgumentException("the agent's checkpoint is from a newer labgate");
    }
    spentTokens = checkpoint.path("tokens").asLong();
    spentCost = checkpoint.path("cost").asDouble();
    revisions = checkpoint.path("revisions").asInt();
    strikes = checkpoint.path("strikes").asInt();
    fallback = checkpoint.path("fallback").asText();
    course = checkpoint.has("plan") ? PlanProgress.restored(checkpoint, controller, goal) : null;
  }

  private Reading read(ModelReply reply, Observation seen) {
    Failure failure = reply.failure();
    if (failure != null) {
      return failure.kind() == Failure.Kind.TOO_LARGE
          ? Reading.unusable(failure.message())
          : new Reading(
              new Decision(Decision.Kind.LATE, "no reply: " + failure.message(), List.of(), null),
              Result.FAILED,
              List.of());
    }
    String text = Objects.requireNonNull(reply.text());
    JsonNode json;
    List<Leg> plan;
    try {
      if (!prompt.plans()) {
        Decision decision = DecisionReader.read(ReplyText.object(text, "actions"));
        return decision.kind() == Decision.Kind.ACT
            ? new Reading(decision, Result.USED, List.of())
            : Reading.unusable(decision.reason().replaceFirst("^malformed decision: ", ""));
      }
      json = DecisionReader.json(ReplyText.object(text, "plan"));
      plan =
          PlanReader.read(
              json.path("plan"), key -> seen.bench().quantities().contains(Quantity.of(key)));
    } catch (IllegalArgumentException e) {
      return Reading.unusable(String.valueOf(e.getMessage()));
    }
    return begin(plan, json.path("reason").asText(""), seen);
  }

  private Reading begin(List<Leg> plan, String reason, Observation seen) {
    if (goal != null && plan.isEmpty()) {
      String why = reason.substring(0, Math.min(reason.length(), LONGEST_REFUSAL));
      return new Reading(Decision.failed("the model declined the goal: " + why), Result.USED, plan);
    }
    if (course != null) {
      return course.whole().size() - course.rest().size() + plan.size() > PlanReader.MAX_LEGS
          ? Reading.unusable("with what is done, it has over " + PlanReader.MAX_LEGS + " targets")
          : propose(plan, course.rest(), reason, seen);
    }
    Optional<String> objection = PlanCheck.objection(plan, seen, goal);
    if (objection.isPresent()) {
      // Asked again, a model would trim the plan until it passed, and that is another goal.
      return goal != null
          ? new Reading(noPlan(objection.get()), Result.UNUSABLE, List.of())
          : Reading.unusable(objection.get());
    }
    course = new PlanProgress(plan, controller, goal);
    Decision first = course.decide(seen);
    String said = first.kind() == Decision.Kind.ACT ? reason : first.reason();
    return new Reading(new Decision(first.kind(), said, first.actions(), null), Result.USED, plan);
  }

  private Reading propose(List<Leg> plan, List<Leg> rest, String reason, Observation seen) {
    Optional<String> objection = PlanCheck.objection(plan, rest, seen, goal);
    if (objection.isPresent()) {
      return Reading.unusable(objection.get());
    }
    replaced = rest;
    proposed = plan.equals(rest) ? List.of() : plan;
    return new Reading(Decision.of(reason, List.of()), Result.USED, List.of());
  }

  /** The rule agent knows targets only, so a goal with no plan ends the run. */
  private Decision afterStrikes(Reading reading) {
    strikes = reading.result() == Result.USED ? 0 : strikes + 1;
    if (strikes < STRIKES) {
      return reading.decision();
    }
    String why = "the model failed " + strikes + " times in a row; " + reading.decision().reason();
    if (goal != null) {
      return noPlan(why);
    }
    fallback = why;
    return reading.decision();
  }

  private Decision fallBack(Observation seen, List<Failure> failures) {
    Decision decision = rule.decide(seen);
    List<Action> actions = new ArrayList<>(decision.actions());
    // The rule agent would never look at a bath that the model left running for no reason.
    if (seen.drive().running() && Double.isNaN(seen.target().temperatureC())) {
      actions.add(0, new Action.ThermostatOff());
    }
    String reason = decision.reason().isEmpty() ? "" : ": " + decision.reason();
    return unasked(Decision.of("rule agent, in place of the model" + reason, actions), failures);
  }

  private Decision unasked(Decision decision, List<Failure> failures) {
    LlmExchange exchange =
        new LlmExchange(source, Result.NOT_ASKED, "", Usage.NONE, failures, List.of(), fallback);
    return new Decision(decision.kind(), decision.reason(), decision.actions(), null, exchange);
  }

  private static Decision noPlan(String why) {
    return Decision.failed("there is no usable plan for the goal, so nothing was done: " + why);
  }
}
