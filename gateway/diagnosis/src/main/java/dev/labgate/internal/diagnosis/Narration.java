package dev.labgate.internal.diagnosis;

import com.fasterxml.jackson.databind.JsonNode;
import dev.labgate.internal.journal.Entry;
import dev.labgate.internal.journal.Kinds;
import dev.labgate.internal.journal.format.Values;
import dev.labgate.internal.report.Text;
import java.util.stream.Collectors;

/** Events in a line each. */
final class Narration {
  private Narration() {}

  /** Empty for what is routine. */
  static String of(Entry entry) {
    JsonNode body = entry.body();
    String device = entry.text("device");
    String reason = entry.text("reason");
    return Words.cut(
        switch (entry.kind()) {
          case Kinds.READY -> "every device has answered";
          case Kinds.UNREACHABLE ->
              "could not reach "
                  + String.join(", ", body.path("devices").findValuesAsText("device"));
          case Kinds.POLL -> troubled(body) ? device + ": " + readings(entry) : "";
          case Kinds.DECISION -> decision(body.path("answer"));
          case Kinds.VERDICT ->
              body.has("rule")
                  ? device + ": " + Words.command(body) + " vetoed: " + reason + rule(entry)
                  : "";
          case Kinds.OUTCOME ->
              reason.isEmpty()
                  ? ""
                  : device
                      + ": "
                      + Words.command(body)
                      + " "
                      + entry.text("result")
                      + ": "
                      + reason;
          case Kinds.BREAKER -> device + (body.path("open").asBoolean() ? ": open" : ": closed");
          case Kinds.TRUST ->
              device
                  + (body.path("trusted").asBoolean()
                      ? " counts again"
                      : " no longer counts: " + reason);
          case Kinds.ALARM ->
              entry.text("state").equals("unacknowledged")
                  ? entry.text("message") + rule(entry)
                  : "";
          case Kinds.TRIP -> entry.text("source") + ": " + reason + rule(entry);
          case Kinds.GAP, Kinds.OUTAGE -> reason;
          case Kinds.END -> entry.text("outcome") + ": " + reason;
          default -> "";
        });
  }

  static String readings(Entry poll) {
    if (!poll.body().has("readings")) {
      return Words.cut(poll.text("result") + ": " + poll.text("reason"));
    }
    return poll.body()
        .path("readings")
        .valueStream()
        .map(
            reading ->
                reading.path(0).asText()
                    + " "
                    + (reading.has(3)
                        ? "(" + Words.cut(reading.path(3).path("reason").asText()) + ")"
                        : Text.number(Values.number(reading.path(1)), 5)))
        .collect(Collectors.joining(", "));
  }

  private static boolean troubled(JsonNode poll) {
    return !poll.has("readings")
        || poll.path("readings").valueStream().anyMatch(each -> each.has(3));
  }

  private static String decision(JsonNode answer) {
    String reason = answer.path("reason").asText();
    if (!answer.path("kind").asText().equals("act")) {
      return answer.path("kind").asText() + ": " + reason;
    }
    return answer
            .path("actions")
            .valueStream()
            .map(
                action ->
                    action.valueStream().map(JsonNode::asText).collect(Collectors.joining(" ")))
            .collect(Collectors.joining(", "))
        + (reason.isEmpty() ? "" : " (\"" + reason + "\")");
  }

  private static String rule(Entry entry) {
    return " [" + entry.text("rule") + "]";
  }
}
