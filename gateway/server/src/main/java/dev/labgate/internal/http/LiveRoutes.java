package dev.labgate.internal.http;

import static dev.labgate.internal.http.Route.Lane.BENCH;
import static dev.labgate.internal.http.Route.Lane.INSTANT;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.labgate.internal.access.TokenRole;
import dev.labgate.internal.agent.Action;
import dev.labgate.internal.agent.DecisionReader;
import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.files.Json;
import dev.labgate.internal.files.Numbers;
import dev.labgate.internal.service.BenchService;
import dev.labgate.internal.service.Caller;
import dev.labgate.internal.service.StartRequest;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The routes of the bench as it is now. */
final class LiveRoutes {
  private final ServedBenches.Entry bench;
  private final BenchService service;
  private final EventStreams streams;
  private final @Nullable SentKeys sentKeys;

  /** A simulation has no {@code sentKeys}, since a restart gives it a new vessel. */
  LiveRoutes(ServedBenches.Entry bench, EventStreams streams, @Nullable SentKeys sentKeys) {
    this.bench = bench;
    this.service = bench.service();
    this.streams = streams;
    this.sentKeys = sentKeys;
  }

  List<Route> routes() {
    return List.of(
        Route.get("/state", INSTANT, call -> ApiResponse.ok(bench.state())),
        Route.get("/events", Route.Lane.STREAM, streams::open),
        Route.get("/recent", INSTANT, this::recent),
        Route.get("/choices", INSTANT, call -> ApiResponse.ok(Json.tree(service.menu()))),
        Route.get("/assessment", Route.Lane.HISTORY, call -> ApiResponse.ok(service.assessment())),
        Route.post("/commands", TokenRole.AGENT, BENCH, this::command),
        Route.post(
            "/commands/check",
            TokenRole.AGENT,
            BENCH,
            call -> ApiResponse.ok(Json.tree(service.check(action(call))))),
        Route.post("/ack", TokenRole.OPERATOR, BENCH, this::acknowledge),
        Route.post("/runs", TokenRole.OPERATOR, BENCH, this::start),
        Route.post(
            "/runs/{run}/resume",
            TokenRole.OPERATOR,
            BENCH,
            call -> started(200, service.resume(call.path("run"), call.withoutBody().by()))),
        plain("/reset", service::reset),
        plain("/run/pause", service::pause),
        plain("/run/continue", service::proceed),
        plain("/run/cancel", service::cancel),
        personal(
            "/run/skip",
            (call, by) ->
                service.changeStep(call.body("step").text("step").orElse(null), null, by)),
        personal("/run/extend", this::extend),
        plain("/vessel/fresh", service::freshVessel),
        plain("/simulation/renew", service::renew),
        personal("/approvals/{approval}/approve", (call, by) -> decide(call, true, by)),
        personal("/approvals/{approval}/reject", (call, by) -> decide(call, false, by)),
        personal("/questions/{question}/answer", this::answer),
        personal("/refill", this::refill),
        personal(
            "/simulation/faults",
            (call, by) -> service.inject(call.body("fault").requiredText("fault"), by)),
        personal(
            "/simulation/speed",
            (call, by) ->
                service.setSpeed(
                    call.body("speed")
                        .number("speed")
                        .orElseThrow(() -> RequestBody.missing("speed")),
                    by)));
  }

  static ApiResponse started(int status, String runId) {
    return ApiResponse.json(status, Json.object().put("run_id", runId))
        .with("Location", Route.API + "/runs/" + runId);
  }

  /** What needs a person, and takes no body. */
  private static Route plain(String path, Consumer<Caller> operation) {
    return personal(path, (call, by) -> operation.accept(call.withoutBody().by()));
  }

  private static Route personal(String path, BiConsumer<ApiRequest, Caller> operation) {
    return Route.done(path, TokenRole.OPERATOR, call -> operation.accept(call, call.by()));
  }

  private ApiResponse recent(ApiRequest call) {
    double afterS = call.query("after_s").map(Numbers::parse).orElse(-1.0);
    if (!Double.isFinite(afterS)) {
      throw new BadInput("after_s must be a number of seconds");
    }
    return ApiResponse.ok(
        Json.tree(service.recent(afterS, (int) call.whole("points", 10, 5000, 1000))));
  }

  private ApiResponse command(ApiRequest call) {
    Action action = action(call);
    boolean doses =
        action instanceof Action.Dose
            || action.equals(Action.Word.ADD_ACID)
            || action.equals(Action.Word.ADD_BASE);
    String key = call.idempotencyKey();
    if (doses && key != null && sentKeys != null) {
      sentKeys.admit(call.caller().name(), key);
    }
    return ApiResponse.ok(Json.tree(service.send(action, call.by())));
  }

  private static Action action(ApiRequest call) {
    JsonNode json =
        call.body("action").any("action").orElseThrow(() -> RequestBody.missing("action"));
    return BadInput.whenRefused(() -> DecisionReader.action(json));
  }

  private ApiResponse acknowledge(ApiRequest call) {
    call.body();
    ObjectNode json = Json.object();
    service.acknowledge(call.by()).forEach(json.putArray("acknowledged")::add);
    return ApiResponse.ok(json);
  }

  private ApiResponse start(ApiRequest call) {
    StartRequest order = RunOrders.read(call.body(RunOrders.KEYS));
    return started(201, service.start(order, call.by()));
  }

  private void decide(ApiRequest call, boolean approved, Caller by) {
    call.body();
    service.decide(call.path("approval"), approved, by);
  }

  private void answer(ApiRequest call, Caller by) {
    service.answer(
        (int) ApiRequest.whole("the question", call.path("question"), 0, Integer.MAX_VALUE),
        call.body("answer").flag("answer").orElseThrow(() -> RequestBody.missing("answer")),
        by);
  }

  private void extend(ApiRequest call, Caller by) {
    RequestBody body = call.body("step", "by");
    service.changeStep(body.text("step").orElse(null), body.requiredText("by"), by);
  }

  private void refill(ApiRequest call, Caller by) {
    RequestBody body = call.body("pump", "ml");
    service.refill(body.requiredText("pump"), body.number("ml").orElse(Double.NaN), by);
  }
}
