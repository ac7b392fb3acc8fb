package dev.labgate.internal.http;

import dev.labgate.api.Clock;
import dev.labgate.internal.access.Token;
import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.files.Names;
import dev.labgate.internal.service.Refusal;
import io.javalin.http.Context;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;
import org.eclipse.jetty.io.Connection;
import org.jspecify.annotations.Nullable;

/**
 * Takes a request through the gate and its lane to its answer. The server's own threads wait here
 * for no client, bench or journal, so one is always free for a stop.
 */
final class Dispatcher implements AutoCloseable {
  private final RequestGuard gate;
  private final ServerLimits limits;
  private final Connections connections;
  private final Consumer<String> warnings;
  private final Idempotency idempotency;
  private final ServedBenches benches;
  private final Map<String, BenchLanes> lanes = new HashMap<>();
  private final Workers history;
  private final Workers historyChanges;

  Dispatcher(
      ServedBenches benches,
      RequestGuard gate,
      ServerLimits limits,
      Connections connections,
      Clock clock,
      Consumer<String> warnings) {
    this.gate = gate;
    this.limits = limits;
    this.connections = connections;
    this.warnings = warnings;
    idempotency = new Idempotency(clock);
    this.benches = benches;
    benches.all().forEach(bench -> lanes.put(bench.name(), new BenchLanes(limits)));
    history = new Workers("history", limits.historyWorkers(), limits.waiting());
    // Saving a case reads its run and asks an agent, which a list must not wait for.
    historyChanges = new Workers("history", limits.historyWorkers(), limits.waiting());
  }

  /** Completes once the answer has been sent, or its client has gone. */
  CompletableFuture<Void> serve(Route route, Context context) {
    SecurityHeaders.HEADERS.forEach(context.res()::setHeader);
    Token token;
    try {
      token = gate.admit(route, context.req());
    } catch (Problem problem) {
      return problem.reply().sendTo(context.res());
    }
    Connection connection =
        ServletContextRequest.getServletContextRequest(context.req())
            .getConnectionMetaData()
            .getConnection();
    connections.serving(connection, token != null);
    return answer(route, context, token, connection)
        .thenCompose(reply -> workedOut(reply, connection))
        .exceptionally(this::refusal)
        .thenCompose(reply -> reply.sendTo(context.res()))
        .whenComplete(
            (sent, failure) -> {
              connections.serving(connection, false);
              if (token != null) {
                gate.leave(route, token);
              }
            });
  }

  private CompletableFuture<ApiResponse> answer(
      Route route, Context context, @Nullable Token token, Connection connection) {
    try {
      ApiRequest head =
          new ApiRequest(
              token,
              () -> token != null && gate.holds(token),
              context.pathParamMap(),
              context.queryParamMap(),
              context.header("Last-Event-ID"),
              context.header(Idempotency.HEADER),
              route.isCommand() ? context.header(ApiRequest.EXPIRES) : null,
              "",
              () -> connection.getEndPoint().close(new IOException("the client does not read")));
      if (route.lane() == Route.Lane.STOP) {
        benches.toStop(head).forEach(bench -> lanesOf(bench).stopCame());
      }
      long stopsBefore = route.lane() == Route.Lane.BENCH ? lanesOf(benches.one(head)).stops() : 0;
      if (!route.isCommand()) {
        return inLane(route, head, stopsBefore);
      }
      String path =
          context.path()
              + head.query(ServedBenches.PARAMETER)
                  .map(Names::fold)
                  .map(name -> "?" + name)
                  .orElse("");
      String key = head.idempotencyKey();
      return Upload.read(context.req(), limits)
          .thenApply(head::withBody)
          .thenCompose(
              call ->
                  key == null
                      ? inLane(route, call, stopsBefore)
                      : idempotency.once(
                          call.caller().name(),
                          key,
                          path + "\n" + call.bodyText(),
                          () -> inLane(route, call, stopsBefore)));
    } catch (IOException | RuntimeException e) {
      return CompletableFuture.failedFuture(e);
    }
  }

  private CompletableFuture<ApiResponse> inLane(Route route, ApiRequest call, long stopsBefore) {
    return switch (route.lane()) {
      case STOP, INSTANT, STREAM -> CompletableFuture.completedFuture(handle(route, call));
      case BENCH ->
          lanesOf(benches.one(call)).submit(call.by(), stopsBefore, () -> handle(route, call));
      case HISTORY ->
          (route.isCommand() ? historyChanges : history).submit(() -> handle(route, call));
    };
  }

  private CompletableFuture<ApiResponse> workedOut(ApiResponse reply, Connection connection) {
    if (!(reply.content() instanceof ApiResponse.Later later)) {
      return CompletableFuture.completedFuture(reply);
    }
    WaitingClient client = new WaitingClient(connection.getEndPoint());
    return later.begin(client::left).exceptionally(this::refusal).thenApply(client::answer);
  }

  private BenchLanes lanesOf(ServedBenches.Entry bench) {
    return Objects.requireNonNull(lanes.get(bench.name()));
  }

  private ApiResponse handle(Route route, ApiRequest call) {
    try {
      if (route.isCommand()) {
        gate.confirm(call.caller());
        if (route.expires()) {
          call.by().requireInTime();
        }
      }
      return route.handler().handle(call);
    } catch (IOException | RuntimeException e) {
      return refusal(e);
    }
  }

  private ApiResponse refusal(Throwable failure) {
    Throwable cause =
        failure instanceof CompletionException && failure.getCause() != null
            ? failure.getCause()
            : failure;
    String message = String.valueOf(cause.getMessage());
    if (cause instanceof Problem problem) {
      return problem.reply();
    } else if (cause instanceof BadInput) {
      return new Problem(Problem.Code.BAD_REQUEST, message).reply();
    } else if (cause instanceof Refusal refusal) {
      Problem.Code code =
          switch (refusal.kind()) {
            case CONFLICT -> Problem.Code.CONFLICT;
            case NOT_FOUND -> Problem.Code.NOT_FOUND;
            case EXPIRED -> Problem.Code.EXPIRED;
            case FORBIDDEN -> Problem.Code.FORBIDDEN;
            case UNAVAILABLE -> Problem.Code.UNAVAILABLE;
          };
      return new Problem(code, message).reply();
    }
    warnings.accept("a request failed: " + cause);
    return new Problem(Problem.Code.INTERNAL, "internal error; the gateway's log has the cause")
        .reply();
  }

  @Override
  public void close() {
    lanes.values().forEach(BenchLanes::close);
    history.close();
    historyChanges.close();
  }
}
