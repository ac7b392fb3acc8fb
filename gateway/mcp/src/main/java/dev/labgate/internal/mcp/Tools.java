package dev.labgate.internal.mcp;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.labgate.api.Scheduler;
import dev.labgate.interlock.Trip;
import dev.labgate.internal.agent.Action;
import dev.labgate.internal.agent.ActionResult;
import dev.labgate.internal.agent.Agent;
import dev.labgate.internal.agent.Decision;
import dev.labgate.internal.agent.DecisionReader;
import dev.labgate.internal.agent.Observation;
import dev.labgate.internal.files.Durations;
import dev.labgate.internal.files.Json;
import dev.labgate.internal.files.Names;
import dev.labgate.internal.loop.Plan;
import dev.labgate.internal.loop.RunResult;
import dev.labgate.internal.report.Text;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/**
 * The tools by which the client is itself the agent of a run. A call never blocks, so that a stop
 * overtakes whatever is open.
 */
final class Tools {
  static final int MOST_OPEN_CALLS = 16;
  static final Set<String> NAMES = Set.of("describe", "read", "check", "act", "wait", "stop");
  static final String TOO_MANY =
      MOST_OPEN_CALLS + " calls are open already; wait for their answers";
  private static final int LONGEST_REASON = 500;
  private static final Set<ActionResult.Result> WITHOUT_EFFECT =
      EnumSet.of(
          ActionResult.Result.VETOED, ActionResult.Result.FAILED, ActionResult.Result.IGNORED);

  private final McpOptions terms;
  private final CallPacing pace;
  private final ClientAgent agent;
  private final IdleTimeout silence;
  private final CompletableFuture<RunResult> result = new CompletableFuture<>();
  private final CompletableFuture<Answer> tooLate =
      result.thenApply(run -> new Answer(ToolAnswers.ending(run), true));

  Tools(McpOptions terms, Scheduler realTime) {
    this.terms = terms;
    pace = new CallPacing(terms.clockWaits());
    agent = new ClientAgent(realTime, terms.clockWaits(), pace);
    silence =
        new IdleTimeout(
            realTime,
            terms.silenceS(),
            () -> end("the client called no tool for " + Durations.describe(terms.silenceS())));
  }

  Agent agent() {
    return agent;
  }

  void join(Plan plan) {
    plan.onStart(
        loop -> {
          silence.start();
          var unused =
              loop.loopAccess()
                  .result()
                  .thenAccept(
                      run -> {
                        agent.ended(run);
                        result.complete(run);
                      });
        });
    pace.join(plan.withdrawal(agent::withdrawal), agent::wantsTime);
  }

  /** Ends the run in the safe state, from any thread. */
  void end(String why) {
    pace.send(loop -> loop.cancel(why));
  }

  boolean hasEnded() {
    return result.isDone();
  }

  /** {@code cancelled} completes if the client gives the call up. */
  CompletableFuture<Answer> call(String tool, JsonNode arguments, CompletableFuture<?> cancelled) {
    CompletableFuture<Answer> answer;
    try {
      if (silence.callOpened() > MOST_OPEN_CALLS && !tool.equals("stop")) {
        throw new IllegalArgumentException(TOO_MANY);
      }
      answer = dispatch(tool, arguments, cancelled);
    } catch (IllegalArgumentException e) {
      answer = completedFuture(Answer.error(String.valueOf(e.getMessage())));
    } catch (RuntimeException bug) {
      answer =
          CompletableFuture.failedFuture(bug); // Left open, it would hold off the silence limit.
    }
    return answer.whenComplete((given, failure) -> silence.callAnswered());
  }

  private CompletableFuture<Answer> dispatch(
      String tool, JsonNode arguments, CompletableFuture<?> cancelled) {
    return switch (tool) {
      case "describe" -> completedFuture(new Answer(ToolAnswers.description(terms), false));
      case "read" ->
          agent.read().thenApply(report -> new Answer(ToolAnswers.report(report), false));
      case "check" -> check(DecisionReader.action(arguments.path("action")));
      case "act" -> act(DecisionReader.read(arguments.toString()), cancelled);
      case "wait" -> await(arguments.path("seconds"), cancelled);
      case "stop" -> stop(arguments);
      default -> throw new IllegalArgumentException("unknown tool " + Names.quote(tool));
    };
  }

  private CompletableFuture<Answer> check(Action action) {
    return agent
        .read()
        .thenCompose(
            report -> {
              Observation seen = report.seen();
              if (seen == null || report.result() != null) {
                return completedFuture(new Answer(ToolAnswers.report(report), true));
              }
              CompletableFuture<Answer> answer = new CompletableFuture<>();
              pace.send(
                  loop ->
                      loop.loopAccess()
                          .check(
                              seen, action, refusal -> answer.complete(verdict(action, refusal))));
              // An interlock that is closing may never answer.
              return answer.applyToEither(tooLate, first -> first);
            });
  }

  private static Answer verdict(Action action, Optional<ActionResult> refusal) {
    ObjectNode permit =
        Json.object().<ObjectNode>set("action", action.json()).put("result", "permitted");
    return new Answer(refusal.map(ActionResult::json).orElse(permit), false);
  }

  /** A malformed decision goes to the loop too, which records it and does nothing. */
  private CompletableFuture<Answer> act(Decision decision, CompletableFuture<?> cancelled) {
    return agent
        .act(decision, cancelled)
        .thenApply(report -> new Answer(ToolAnswers.report(report), hadNoEffect(report)));
  }

  /** A model may repeat a call that is marked as an error, so no dose may hide in one. */
  private static boolean hadNoEffect(RunStatus report) {
    return report.cause() == RunStatus.Cause.NOT_SENT
        || (!report.last().isEmpty()
            && report.last().stream().map(ActionResult::result).allMatch(WITHOUT_EFFECT::contains));
  }

  private CompletableFuture<Answer> await(JsonNode seconds, CompletableFuture<?> cancelled) {
    if (!seconds.isNumber()
        || !(seconds.asDouble() > 0 && seconds.asDouble() <= terms.longestWaitS())) {
      throw new IllegalArgumentException(
          "\"seconds\" must be a number above 0, and at most "
              + Text.number(terms.longestWaitS(), 3));
    }
    return agent
        .await(seconds.asDouble(), cancelled)
        .thenApply(report -> new Answer(ToolAnswers.report(report), false));
  }

  /** No argument, however wrong, keeps it from stopping. */
  private CompletableFuture<Answer> stop(JsonNode arguments) {
    String given = Text.line(arguments.path("reason").asText(""));
    String why =
        "the client stopped the run"
            + (given.isBlank()
                ? ""
                : ": " + given.substring(0, Math.min(given.length(), LONGEST_REASON)));
    if (arguments.path("emergency").asBoolean()) {
      pace.send(loop -> loop.loopAccess().trip(new Trip(Trip.EMERGENCY_STOP, "mcp", why)));
    } else {
      end(why);
    }
    return result.thenApply(run -> new Answer(ToolAnswers.ending(run), false));
  }
}
