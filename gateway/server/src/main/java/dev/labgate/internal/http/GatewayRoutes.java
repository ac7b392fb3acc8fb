package dev.labgate.internal.http;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.labgate.internal.access.TokenRole;
import dev.labgate.internal.files.Json;
import dev.labgate.internal.service.Health;
import io.javalin.http.HandlerType;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The routes that are for all of a gateway's benches at once, unless a request names one. */
final class GatewayRoutes {
  private static final String PROMETHEUS = "text/plain; version=0.0.4; charset=utf-8";

  private final ServedBenches benches;

  GatewayRoutes(ServedBenches benches) {
    this.benches = benches;
  }

  List<Route> routes() {
    return List.of(
        Route.post("/stop", TokenRole.AGENT, Route.Lane.STOP, this::stop),
        Route.open("/healthz", this::health),
        new Route(HandlerType.GET, "/metrics", TokenRole.VIEWER, Route.Lane.INSTANT, this::metrics),
        Route.get("/me", Route.Lane.INSTANT, GatewayRoutes::me),
        Route.get("/benches", Route.Lane.INSTANT, call -> states()));
  }

  private ApiResponse stop(ApiRequest call) {
    benches.toStop(call).forEach(bench -> bench.service().stop(call.by()));
    return ApiResponse.DONE;
  }

  /** It needs no token, so it names no bench. */
  private ApiResponse health(ApiRequest call) {
    List<Health> each = benches.all().stream().map(bench -> bench.service().health()).toList();
    Health worst =
        each.stream()
            .min(Comparator.comparing(Health::healthy).thenComparing(health -> !health.tripped()))
            .orElseThrow();
    return ApiResponse.json(worst.healthy() ? 200 : 503, Json.tree(worst));
  }

  /** Prometheus wants the series of one metric together, under one heading. */
  private ApiResponse metrics(ApiRequest call) {
    Map<String, Set<String>> families = new LinkedHashMap<>();
    for (ServedBenches.Entry bench : benches.named(call)) {
      for (String family : bench.service().metrics().split("(?m)^(?=# HELP )", 0)) {
        List<String> lines = family.lines().toList();
        families.computeIfAbsent(lines.get(0), heading -> new LinkedHashSet<>()).addAll(lines);
      }
    }
    return ApiResponse.text(
        PROMETHEUS,
        families.values().stream()
            .flatMap(Set::stream)
            .collect(Collectors.joining("\n", "", "\n")));
  }

  private static ApiResponse me(ApiRequest call) {
    return ApiResponse.ok(
        Json.object().put("name", call.caller().name()).put("role", call.caller().role().word()));
  }

  private ApiResponse states() {
    ObjectNode json = Json.object();
    json.putArray("items").addAll(benches.all().stream().map(ServedBenches.Entry::state).toList());
    return ApiResponse.ok(json);
  }
}
