package dev.labgate.internal.history;

import com.fasterxml.jackson.databind.JsonNode;
import dev.labgate.internal.files.Durations;
import dev.labgate.internal.files.Numbers;
import dev.labgate.internal.inventory.Dosed;
import dev.labgate.internal.journal.Entry;
import dev.labgate.internal.journal.EventKinds;
import java.util.stream.Collectors;

/** An event of the journal in a line, for a timeline or a plot's mark. */
final class EventLines {
  private EventLines() {}

  static String of(Entry entry) {
    JsonNode body = entry.body();
    return switch (entry.kind()) {
      case EventKinds.POLL ->
          body.has("readings")
              ? body.path("readings")
                  .valueStream()
                  .map(EventLines::reading)
                  .collect(Collectors.joining(", "))
              : because(entry.text("result"), entry);
      case EventKinds.VERDICT ->
          isVeto(entry)
              ? because(command(body) + " vetoed", entry) + " [" + entry.text("rule") + "]"
              : command(body) + " permitted";
      case EventKinds.OUTCOME -> because(command(body) + " " + entry.text("result"), entry);
      case EventKinds.DOSE -> "dose " + number(body.path("ml")) + " mL";
      case EventKinds.DOSE_REVISED -> "the dose comes to " + Dosed.read(body).describe();
      case EventKinds.TRIP -> "trip: " + entry.text("reason") + " [" + entry.text("rule") + "]";
      case EventKinds.HOLD -> "hold: " + entry.text("reason") + " [" + entry.text("rule") + "]";
      case EventKinds.HOLD_ENDED ->
          "the hold ended after " + Durations.describe(body.path("for_s").asDouble());
      case EventKinds.ALARM ->
          "alarm, " + entry.text("state").replace('_', ' ') + ": " + entry.text("message");
      case EventKinds.BREAKER ->
          body.path("open").asBoolean() ? "breaker opened" : "breaker closed";
      case EventKinds.TRUST ->
          because(
              entry.text("quantity") + (body.path("trusted").asBoolean() ? " trusted" : " doubted"),
              entry);
      case EventKinds.SAFE_STATE ->
          body.path("unconfirmed").isEmpty()
              ? "safe state confirmed"
              : "safe state NOT CONFIRMED for " + body.path("unconfirmed");
      case EventKinds.END -> because("run " + entry.text("outcome"), entry);
      default ->
          because(
              (entry.kind() + " " + entry.text("state")).strip()
                  + (body.has("approver") ? " by " + entry.text("approver") : ""),
              entry);
    };
  }

  static boolean isVeto(Entry entry) {
    return entry.text("verdict").equals("veto");
  }

  static String source(Entry entry) {
    return entry.body().has("device") ? entry.text("device") : entry.text("source");
  }

  static String because(String what, Entry entry) {
    return entry.text("reason").isEmpty() ? what : what + ": " + entry.text("reason");
  }

  /** A command to a device, or an agent's action. */
  static String command(JsonNode json) {
    return switch (json.path("do").asText()) {
      case "set_temperature" -> "set " + number(json.path("c")) + " °C";
      case "set_stir" -> "stir at " + number(json.path("rpm")) + " rpm";
      case "set_output" -> "set " + number(json.path("value"));
      case "dose" -> "dose " + number(json.path("ml")) + " mL";
      case "set_valve" -> json.path("open").asBoolean() ? "open" : "close";
      default -> json.path("do").asText(json.asText()).replace('_', ' ');
    };
  }

  private static String reading(JsonNode reading) {
    JsonNode doubt = reading.path(3);
    return reading.path(0).asText()
        + " "
        + number(reading.path(1))
        + (doubt.isObject()
            ? " (" + doubt.path("quality").asText() + ": " + doubt.path("reason").asText() + ")"
            : "");
  }

  private static String number(JsonNode value) {
    return value.isNumber() ? Numbers.plain(Math.rint(value.asDouble() * 1e3) / 1e3) : "unknown";
  }
}
