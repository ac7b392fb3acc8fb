package dev.labgate.internal.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.labgate.api.Clock;
import dev.labgate.internal.agent.Action;
import dev.labgate.internal.agent.Decision;
import dev.labgate.internal.agent.DecisionReader;
import dev.labgate.internal.client.GatewayClient;
import dev.labgate.internal.client.GatewayRefusal;
import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.files.Json;
import dev.labgate.internal.files.Names;
import java.io.IOException;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The tools that work through a gateway's queue and journal. The gateway carries out the goals, so
 * they outlast the client. Each call blocks, on a thread of its own.
 */
final class GoalTools {
  /** Those after which the bench is the queue's. */
  static final Set<String> STARTING = Set.of("hold", "start_recipe");

  private static final Duration LOOK = Duration.ofMillis(100);
  private static final int MOST_ROWS = 50;

  private final Supplier<GatewayClient> gateway;
  private final Semaphore open = new Semaphore(Tools.MOST_OPEN_CALLS);

  GoalTools(Supplier<GatewayClient> gateway) {
    this.gateway = gateway;
  }

  CompletableFuture<Answer> call(String tool, JsonNode arguments, CompletableFuture<?> cancelled) {
    boolean counted = !tool.equals("stop");
    if (counted && !open.tryAcquire()) {
      return CompletableFuture.completedFuture(Answer.error(Tools.TOO_MANY));
    }
    return CompletableFuture.supplyAsync(
            () -> answer(tool, arguments, cancelled),
            work -> LineTransport.daemon("mcp-goal", work).start())
        .whenComplete((answer, failure) -> open.release(counted ? 1 : 0));
  }

  private Answer answer(String tool, JsonNode arguments, CompletableFuture<?> cancelled) {
    try {
      return dispatch(gateway.get(), tool, arguments, cancelled);
    } catch (IllegalArgumentException | BadInput | GatewayRefusal refused) {
      return Answer.error(String.valueOf(refused.getMessage()));
    } catch (IOException | InterruptedException silent) {
      // No error, since a client may repeat those and this may have been carried out.
      return Answer.of(
          Json.object()
              .put("result", "unknown")
              .put(
                  "note",
                  "The gateway did not answer. Look with read or queue before you repeat this, and tell the user."));
    }
  }

  private static Answer dispatch(
      GatewayClient api, String tool, JsonNode arguments, CompletableFuture<?> cancelled)
      throws IOException, InterruptedException {
    return switch (tool) {
      case "describe" -> Answer.of(GoalAnswers.description(api.get("/state"), api.get("/choices")));
      case "read" -> Answer.of(GoalAnswers.reading(api.get("/state")));
      case "check" -> whole(api.post("/commands/check", GoalOrders.only(arguments, "action")));
      case "act" -> act(api, DecisionReader.read(arguments.toString()));
      case "wait" -> await(api, arguments.path("seconds"), cancelled);
      case "stop" -> stop(api, arguments.path("emergency").asBoolean());
      case "hold" -> enqueue(api, GoalOrders.hold(arguments));
      case "start_recipe" -> enqueue(api, GoalOrders.recipe(arguments));
      case "list_recipes" ->
          Answer.of(Json.object().set("recipes", api.get("/choices").path("parameters")));
      case "check_recipe" -> whole(api.post("/queue/check", GoalOrders.recipe(arguments)));
      case "rehearse_recipe" ->
          results(
              api, api.post("/rehearsals", GoalOrders.recipe(arguments)).path("run_id").asText());
      case "queue" -> Answer.of(GoalAnswers.queue(api.get("/queue")));
      case "cancel" -> cancel(api, arguments.path("entry").asText());
      case "results" -> results(api, run(api, arguments));
      case "table" -> table(api, GoalOrders.only(arguments, "q", "sample", "recipe", "outcome"));
      case "diagnose" -> whole(api.get("/runs/" + run(api, arguments) + "/diagnosis"));
      default -> throw new IllegalArgumentException("unknown tool " + Names.quote(tool));
    };
  }

  private static Answer whole(JsonNode json) {
    return Answer.of((ObjectNode) json);
  }

  /** By default that of the queue's latest entry: the journal's last may be another bench's. */
  private static String run(GatewayClient api, JsonNode arguments)
      throws IOException, InterruptedException {
    JsonNode named = GoalOrders.only(arguments, "run").path("run");
    if (!named.asText("last").equals("last")) {
      return GatewayClient.encode(named.asText());
    }
    JsonNode queue = api.get("/queue");
    return Stream.concat(queue.path("ended").valueStream(), queue.path("items").valueStream())
        .map(entry -> entry.path("run_id"))
        .filter(JsonNode::isTextual)
        .reduce((earlier, later) -> later)
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "the queue has run nothing yet; give \"run\", an id from table"))
        .asText();
  }

  private static Answer results(GatewayClient api, String run)
      throws IOException, InterruptedException {
    return Answer.of(GoalAnswers.results(api.get("/runs/" + run)));
  }

  private static Answer table(GatewayClient api, JsonNode filters)
      throws IOException, InterruptedException {
    StringBuilder path = new StringBuilder("/table?limit=" + MOST_ROWS);
    filters.forEachEntry(
        (key, value) ->
            path.append('&').append(key).append('=').append(GatewayClient.encode(value.asText())));
    JsonNode table = api.get(path.toString());
    return Answer.of(
        Json.object()
            .put("more", !table.path("next").isNull())
            .<ObjectNode>set("units", table.path("units"))
            .set("rows", table.path("items")));
  }

  private static Answer enqueue(GatewayClient api, ObjectNode order)
      throws IOException, InterruptedException {
    ObjectNode json = Json.object().set("entry", GoalAnswers.entry(api.post("/queue", order)));
    return Answer.of(
        json.put(
            "next",
            "Call wait until the queue is idle, and then results. If it needs a person, tell the user."));
  }

  private static Answer cancel(GatewayClient api, String entry)
      throws IOException, InterruptedException {
    if (!entry.matches("\\d+")) {
      throw new IllegalArgumentException("\"entry\" must be an entry's id");
    }
    api.post("/queue/" + entry + "/cancel", Json.object());
    return Answer.of(GoalAnswers.queue(api.get("/queue")));
  }

  private static Answer act(GatewayClient api, Decision decision)
      throws IOException, InterruptedException {
    if (decision.kind() == Decision.Kind.MALFORMED) {
      return Answer.error(decision.reason());
    }
    ObjectNode json = Json.object();
    ArrayNode last = json.putArray("last");
    for (Action action : decision.actions()) {
      ObjectNode asked = Json.object().set("action", action.json());
      try {
        last.add(asked.<JsonNode>setAll((ObjectNode) api.post("/commands", asked)));
      } catch (GatewayRefusal refused) {
        last.add(
            asked
                .put("result", refused.status() < 500 ? "failed" : "unknown")
                .put("reason", refused.getMessage()));
      }
    }
    return new Answer(
        json,
        !last.isEmpty() && Set.of("vetoed", "failed").containsAll(last.findValuesAsText("result")));
  }

  /** Ends early when there is something to look at, and before a client would give up. */
  private static Answer await(GatewayClient api, JsonNode seconds, CompletableFuture<?> cancelled)
      throws IOException, InterruptedException {
    if (!seconds.isNumber() || !(seconds.asDouble() > 0)) {
      throw new IllegalArgumentException("\"seconds\" must be a number above 0");
    }
    long deadlineNanos = System.nanoTime() + Clock.toNanos(ClientAgent.PATIENCE_S);
    JsonNode first = api.get("/state");
    JsonNode now = first;
    while (now.path("time_s").asDouble() - first.path("time_s").asDouble() < seconds.asDouble()
        && !hasNews(first, now)
        && !cancelled.isDone()
        && System.nanoTime() - deadlineNanos < 0) {
      Thread.sleep(LOOK.toMillis());
      now = api.get("/state");
    }
    return Answer.of(GoalAnswers.reading(now));
  }

  private static boolean hasNews(JsonNode first, JsonNode now) {
    return !now.at("/queue/status").equals(first.at("/queue/status"))
        || Stream.of("alarms", "trips", "approvals", "question")
            .anyMatch(key -> now.path(key).size() > first.path(key).size());
  }

  private static Answer stop(GatewayClient api, boolean emergency)
      throws IOException, InterruptedException {
    ObjectNode json = Json.object();
    if (emergency) {
      api.post("/stop", json);
    } else {
      api.post("/queue/withdraw", json);
      json.put(
          "note",
          "Your own entries are cancelled. Anybody else's run, and what was set by hand, goes on: only an emergency stop ends those.");
    }
    return Answer.of(json.setAll(GoalAnswers.reading(api.get("/state"))));
  }
}
