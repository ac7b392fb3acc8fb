package dev.labgate.internal.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.labgate.internal.approval.Answer;
import dev.labgate.internal.approval.Approvals;
import dev.labgate.internal.live.ControlLine;
import dev.labgate.internal.live.ControlSocket;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The gateway's end of {@code approve} and {@code reject}. */
final class ApprovalCalls {
  static final String WAITING = "waiting";
  static final String ANSWER = "approval";

  private ApprovalCalls() {}

  /** A run that asks for no approvals has none. */
  static Map<String, ControlSocket.Handler> handlers(@Nullable Approvals approvals) {
    return Map.of(
        WAITING,
        (request, line) -> {
          ObjectNode reply = ControlLine.message(WAITING);
          Optional.ofNullable(approvals)
              .flatMap(Approvals::waiting)
              .ifPresent(open -> reply.set("request", open.toJson()));
          line.send(reply);
        },
        ANSWER,
        (request, line) ->
            line.send(
                ControlLine.message(ANSWER).put("refused", take(approvals, request).orElse(""))));
  }

  /** The caller says who it is, since Java cannot ask a socket for its peer's process. */
  static ObjectNode request(Answer answer) {
    return ControlLine.message(ANSWER)
        .put("pid", ProcessHandle.current().pid())
        .put("agent", Operators.isAgent())
        .set("answer", answer.toJson());
  }

  /** Why the answer was not taken, if it was not. */
  static Optional<String> take(@Nullable Approvals approvals, JsonNode request) {
    if (approvals == null) {
      return Optional.of("this run asks for no approvals");
    }
    Answer answer = Answer.fromJson(request.path("answer"));
    long pid = request.path("pid").asLong();
    boolean ours = ProcessHandle.current().descendants().anyMatch(process -> process.pid() == pid);
    return pid <= 0 || ours || request.path("agent").asBoolean(true)
        ? approvals.refuse(answer, "it comes from an agent's process, and only a person can answer")
        : approvals.answer(answer);
  }
}
