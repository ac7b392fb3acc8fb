package dev.labgate.internal.http;

import dev.labgate.internal.access.TokenRole;
import io.javalin.http.HandlerType;
import java.io.IOException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One line of the route table. Nothing is served that is not in it.
 *
 * @param role the least that a token needs; null if the route needs no token
 */
record Route(
    HandlerType method, String path, @Nullable TokenRole role, Lane lane, Handler handler) {
  static final String API = "/api/v1";

  /** Where a request is worked on. A lane that is full holds up no other. */
  enum Lane {
    /** At once, past every limit, whatever the body. */
    STOP,
    /** At once, from memory. */
    INSTANT,
    /** At once, and for as long as the client stays. */
    STREAM,
    /** By a worker, which may wait for the bench. */
    BENCH,
    /** By a worker, which reads the journal or other files. */
    HISTORY
  }

  interface Handler {
    ApiResponse handle(ApiRequest call) throws IOException;
  }

  static Route get(String path, Lane lane, Handler handler) {
    return new Route(HandlerType.GET, API + path, TokenRole.VIEWER, lane, handler);
  }

  static Route post(String path, TokenRole role, Lane lane, Handler handler) {
    return new Route(HandlerType.POST, API + path, role, lane, handler);
  }

  /** A command to a bench, whose answer says only that it was done. */
  static Route done(String path, TokenRole role, Consumer<ApiRequest> operation) {
    return post(
        path,
        role,
        Lane.BENCH,
        call -> {
          operation.accept(call);
          return ApiResponse.DONE;
        });
  }

  /** For what tells nothing of the bench's work. The path is whole. */
  static Route open(String path, Handler handler) {
    return new Route(HandlerType.GET, path, null, Lane.INSTANT, handler);
  }

  Route handledBy(Handler other) {
    return new Route(method, path, role, lane, other);
  }

  boolean isCommand() {
    return method.equals(HandlerType.POST) && role != null && lane != Lane.STOP;
  }

  /** Better late than never for what ends something. A manual command is judged by its action. */
  boolean expires() {
    return !path.matches(".*/(cancel|pause|withdraw|reject|commands)");
  }

  /** Whether it counts among a token's open requests. Streams have a limit of their own. */
  boolean isCounted() {
    return lane != Lane.STOP && lane != Lane.STREAM;
  }

  @Override
  public String toString() {
    return method.name() + " " + path;
  }
}
