package dev.labgate.internal.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.labgate.internal.live.BenchLock;
import dev.labgate.internal.live.ControlLine;
import dev.labgate.internal.live.ControlSocket;
import dev.labgate.internal.recipe.Desk;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Both ends of what a second terminal says to a recipe: pause, continue, and an answer. */
final class RecipeCalls {
  static final String PAUSE = "pause";
  static final String CONTINUE = "continue";
  static final String QUESTION = "question";
  static final String ANSWER = "answer";

  private static final Duration REPLY = Duration.ofSeconds(5);

  private RecipeCalls() {}

  /** The gateway's end. A plan can be answered too, but only a recipe can be paused. */
  static Map<String, ControlSocket.Handler> handlers(@Nullable Desk desk, boolean recipe) {
    ControlSocket.Handler refuse = (request, line) -> line.send(error("its run follows no recipe"));
    ControlSocket.Handler answer =
        desk == null ? refuse : (request, line) -> line.send(reply(desk, request));
    ControlSocket.Handler pause = recipe ? answer : refuse;
    return Map.of(PAUSE, pause, CONTINUE, pause, QUESTION, answer, ANSWER, answer);
  }

  /** The caller's end. */
  static JsonNode call(String bench, ObjectNode request) {
    Path socket =
        new BenchLock(bench)
            .holderSocket()
            .orElseThrow(
                () ->
                    new Failure(
                        Exit.UNREACHABLE,
                        "no run holds the bench '"
                            + bench
                            + "'; name the run's bench with --bench"));
    try (ControlLine line = ControlLine.connect(socket)) {
      line.send(request);
      return line.receive(REPLY);
    } catch (IOException e) {
      throw new Failure(
          Exit.UNREACHABLE,
          "the gateway of the bench '" + bench + "' did not take this: " + e.getMessage());
    }
  }

  private static ObjectNode reply(Desk desk, JsonNode request) {
    String type = request.path("type").asText();
    String operator = request.path("operator").asText();
    if (type.equals(QUESTION)) {
      ObjectNode reply = ControlLine.message(QUESTION);
      desk.question()
          .ifPresent(open -> reply.put("number", open.number()).put("text", open.text()));
      return reply;
    } else if (operator.isBlank()) {
      return error("an operator's name is needed");
    } else if (!type.equals(ANSWER)) {
      desk.pause(type.equals(PAUSE), operator);
    } else if (!desk.answer(
        request.path("number").asInt(), request.path("yes").asBoolean(), operator)) {
      return error("the question is no longer open");
    }
    return ControlLine.message("taken");
  }

  private static ObjectNode error(String reason) {
    return ControlLine.message("error").put("reason", reason);
  }
}
