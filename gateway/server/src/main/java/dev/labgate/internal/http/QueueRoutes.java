package dev.labgate.internal.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.labgate.internal.access.TokenRole;
import dev.labgate.internal.files.Json;
import dev.labgate.internal.queue.QueueEntry;
import dev.labgate.internal.queue.RunQueue;
import dev.labgate.internal.service.BenchService;
import dev.labgate.internal.service.Caller;
import dev.labgate.internal.service.StartRequest;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** The routes of one bench's queue, and of trying a run before it is queued. */
final class QueueRoutes {
  private static final int ENDED_SHOWN = 20;

  private final BenchService service;
  private final RunQueue queue;

  QueueRoutes(ServedBenches.Entry bench) {
    service = bench.service();
    queue = bench.queue();
  }

  List<Route> routes() {
    return List.of(
        Route.get("/queue", Route.Lane.INSTANT, call -> whole()),
        Route.post("/queue", TokenRole.AGENT, Route.Lane.BENCH, this::add),
        Route.post(
            "/queue/check",
            TokenRole.AGENT,
            Route.Lane.BENCH,
            call -> ApiResponse.ok(Json.tree(queue.check(order(call))))),
        ofQueue("pause", TokenRole.AGENT, queue::pause),
        ofQueue("withdraw", TokenRole.AGENT, queue::withdraw),
        ofQueue("continue", TokenRole.OPERATOR, queue::proceed),
        Route.get(
            "/queue/{entry}",
            Route.Lane.INSTANT,
            call -> ApiResponse.ok(json(queue.entry(id(call))))),
        ofEntry("remove", TokenRole.AGENT, queue::remove),
        ofEntry("cancel", TokenRole.AGENT, queue::cancel),
        ofEntry("approve", TokenRole.OPERATOR, queue::approve),
        Route.post("/queue/{entry}/move", TokenRole.OPERATOR, Route.Lane.BENCH, this::move),
        Route.post(
            "/rehearsals",
            TokenRole.AGENT,
            Route.Lane.BENCH,
            call -> LiveRoutes.started(201, service.rehearse(order(call), call.by()))));
  }

  private static Route ofQueue(String verb, TokenRole role, Consumer<Caller> operation) {
    return Route.done("/queue/" + verb, role, call -> operation.accept(call.withoutBody().by()));
  }

  private static Route ofEntry(String verb, TokenRole role, BiConsumer<Long, Caller> operation) {
    return Route.done(
        "/queue/{entry}/" + verb,
        role,
        call -> operation.accept(id(call), call.withoutBody().by()));
  }

  private ApiResponse whole() {
    ObjectNode json = Json.tree(queue.status());
    queue.open().stream().map(QueueRoutes::json).forEach(json.putArray("items")::add);
    List<QueueEntry> ended = queue.ended();
    ended.subList(Math.max(0, ended.size() - ENDED_SHOWN), ended.size()).stream()
        .map(QueueRoutes::json)
        .forEach(json.putArray("ended")::add);
    return ApiResponse.ok(json);
  }

  private ApiResponse add(ApiRequest call) {
    QueueEntry entry = queue.add(order(call), call.by(), call.idempotencyKey());
    return ApiResponse.json(201, json(entry)).with("Location", Route.API + "/queue/" + entry.id());
  }

  private ApiResponse move(ApiRequest call) {
    long position =
        call.body("position").whole("position").orElseThrow(() -> RequestBody.missing("position"));
    queue.move(id(call), position, call.by());
    return ApiResponse.DONE;
  }

  private static StartRequest order(ApiRequest call) {
    return RunOrders.read(call.body(RunOrders.KEYS));
  }

  private static long id(ApiRequest call) {
    return ApiRequest.whole("the entry", call.path("entry"), 1, Long.MAX_VALUE);
  }

  private static JsonNode json(QueueEntry entry) {
    ObjectNode json = Json.tree(entry);
    json.remove("key");
    return json.set("order", RunOrders.write(entry.order()));
  }
}
