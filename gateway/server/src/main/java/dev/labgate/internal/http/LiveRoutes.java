package dev.labgate.internal.http;

import static dev.labgate.internal.http.Route.Lane.BENCH;
import static dev.labgate.internal.http.Route.Lane.INSTANT;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.labgate.internal.access.Role;
import dev.labgate.internal.agent.Action;
import dev.labgate.internal.agent.DecisionReader;
import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.files.Numbers;
import dev.labgate.internal.journal.Json;
import dev.labgate.internal.station.Caller;
import dev.labgate.internal.station.Health;
import dev.labgate.internal.station.RunOrder;
import dev.labgate.internal.station.Snapshot;
import dev.labgate.internal.station.Station;
import dev.labgate.internal.station.StationJson;
import io.javalin.http.HandlerType;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The routes of the bench as it is now. */
final class LiveRoutes {
  private static final Reply DONE = Reply.ok(Json.object().put("ok", true));
  private static final String PROMETHEUS = "text/plain; version=0.0.4; charset=utf-8";

  private final Station station;
  private final Streams streams;
  private final @Nullable SentKeys sentKeys;

  /** A simulation has no {@code sentKeys}, since a restart gives it a new vessel. */
  LiveRoutes(Station station, Streams streams, @Nullable SentKeys sentKeys) {
    this.station = station;
    this.streams = streams;
    this.sentKeys = sentKeys;
  }

  List<Route> routes() {
    return List.of(
        Route.post("/stop", Role.AGENT, Route.Lane.STOP, this::stop),
        Route.open("/healthz", call -> health()),
        new Route(
            HandlerType.GET,
            "/metrics",
            Role.VIEWER,
            INSTANT,
            call -> Reply.text(PROMETHEUS, station.metrics())),
        Route.get("/me", INSTANT, LiveRoutes::me),
        Route.get("/state", INSTANT, call -> Reply.ok(state(station))),
        Route.get("/events", Route.Lane.STREAM, streams::open),
        Route.get("/recent", INSTANT, this::recent),
        Route.get("/choices", INSTANT, call -> Reply.ok(StationJson.of(station.menu()))),
        Route.post("/commands", Role.AGENT, BENCH, this::command),
        Route.post(
            "/commands/check",
            Role.AGENT,
            BENCH,
            call -> Reply.ok(StationJson.of(station.check(action(call))))),
        Route.post("/ack", Role.OPERATOR, BENCH, this::acknowledge),
        Route.post("/runs", Role.OPERATOR, BENCH, this::start),
        plain("/reset", station::reset),
        plain("/run/pause", station::pause),
        plain("/run/continue", station::proceed),
        plain("/run/cancel", station::cancel),
        plain("/vessel/fresh", station::freshVessel),
        plain("/simulation/renew", station::renew),
        personal("/approvals/{approval}/approve", (call, by) -> decide(call, true, by)),
        personal("/approvals/{approval}/reject", (call, by) -> decide(call, false, by)),
        personal("/questions/{question}/answer", this::answer),
        personal("/refill", this::refill),
        personal(
            "/simulation/faults",
            (call, by) -> station.inject(call.body("fault").requiredText("fault"), by)),
        personal(
            "/simulation/speed",
            (call, by) ->
                station.setSpeed(
                    call.body("speed").number("speed").orElseThrow(() -> Body.missing("speed")),
                    by)));
  }

  /** The snapshot, with the five state keys at the top too. */
  static JsonNode state(Station station) {
    Snapshot snapshot = station.snapshot();
    ObjectNode json = Json.object();
    snapshot.state().forEachEntry(json::set);
    StationJson.of(snapshot).forEachEntry(json::set);
    return json;
  }

  static Reply started(int status, String runId) {
    return Reply.json(status, Json.object().put("run_id", runId))
        .with("Location", Route.API + "/runs/" + runId);
  }

  /** What needs a person, and takes no body. */
  private static Route plain(String path, Consumer<Caller> operation) {
    return personal(
        path,
        (call, by) -> {
          call.body();
          operation.accept(by);
        });
  }

  private static Route personal(String path, BiConsumer<Call, Caller> operation) {
    return Route.post(
        path,
        Role.OPERATOR,
        BENCH,
        call -> {
          operation.accept(call, call.by());
          return DONE;
        });
  }

  private Reply stop(Call call) {
    station.stop(call.by());
    return DONE;
  }

  private Reply health() {
    Health health = station.health();
    return Reply.json(health.healthy() ? 200 : 503, StationJson.of(health));
  }

  private static Reply me(Call call) {
    return Reply.ok(
        Json.object().put("name", call.caller().name()).put("role", call.caller().role().word()));
  }

  private Reply recent(Call call) {
    double afterS = call.query("after_s").map(Numbers::parse).orElse(-1.0);
    if (!Double.isFinite(afterS)) {
      throw new BadInput("after_s must be a number of seconds");
    }
    return Reply.ok(
        StationJson.of(station.recent(afterS, (int) call.whole("points", 10, 5000, 1000))));
  }

  private Reply command(Call call) {
    Action action = action(call);
    boolean doses =
        action instanceof Action.Dose
            || action.equals(Action.Word.ADD_ACID)
            || action.equals(Action.Word.ADD_BASE);
    String key = call.idempotencyKey();
    if (doses && key != null && sentKeys != null) {
      sentKeys.admit(call.caller().name(), key);
    }
    return Reply.ok(StationJson.of(station.send(action, call.by())));
  }

  private static Action action(Call call) {
    JsonNode json = call.body("action").any("action").orElseThrow(() -> Body.missing("action"));
    return BadInput.whenRefused(() -> DecisionReader.action(json));
  }

  private Reply acknowledge(Call call) {
    call.body();
    ObjectNode json = Json.object();
    station.acknowledge(call.by()).forEach(json.putArray("acknowledged")::add);
    return Reply.ok(json);
  }

  private Reply start(Call call) {
    RunOrder order =
        order(call.body("target", "recipe", "settings", "agent", "goal", "prompt", "max_time"));
    return started(201, station.start(order, call.by()));
  }

  static RunOrder order(Body body) {
    return new RunOrder(
        body.text("target").orElse(null),
        body.text("recipe").orElse(null),
        body.texts("settings"),
        body.text("agent").orElse(null),
        body.text("goal").orElse(null),
        body.text("prompt").orElse(null),
        body.text("max_time").orElse(null));
  }

  private void decide(Call call, boolean approved, Caller by) {
    call.body();
    station.decide(call.path("approval"), approved, by);
  }

  private void answer(Call call, Caller by) {
    station.answer(
        (int) Call.whole("the question", call.path("question"), 0, Integer.MAX_VALUE),
        call.body("answer").flag("answer").orElseThrow(() -> Body.missing("answer")),
        by);
  }

  private void refill(Call call, Caller by) {
    Body body = call.body("pump", "ml");
    station.refill(body.requiredText("pump"), body.number("ml").orElse(Double.NaN), by);
  }
}
