package dev.labgate.internal.history;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.labgate.internal.files.Json;
import dev.labgate.internal.journal.Entry;
import dev.labgate.internal.journal.EventKinds;
import dev.labgate.internal.journal.Journal;
import dev.labgate.internal.journal.RunSummary;
import dev.labgate.internal.recipe.Intervention;
import java.util.List;
import java.util.stream.Stream;

/** Who commanded, approved and reset what in a run or between runs, with its holds and trips. */
public final class ActivityLog {
  private static final String MANUAL = "manual";
  private static final String MANUAL_OUTCOME = "manual-outcome";
  private static final String[] KINDS = {
    EventKinds.ATTEMPT,
    EventKinds.DOSE,
    EventKinds.DOSE_REVISED,
    EventKinds.HOLD,
    EventKinds.HOLD_ENDED,
    EventKinds.TRIP,
    EventKinds.RESET,
    EventKinds.REFILL,
    EventKinds.FRESH_VESSEL,
    EventKinds.INTERVENTION,
    MANUAL,
    MANUAL_OUTCOME,
    "approval",
    "manual-approval",
    "operator"
  };

  private ActivityLog() {}

  /** Oldest first, from the event {@code from}. */
  public static ObjectNode page(Journal journal, String id, long from, int limit) {
    RunSummary run = journal.summary(id);
    // Only a command line's record names one operator. Any other's doses have lines of their own.
    String owner = run.start().path("operator").asText("");
    List<Entry> entries =
        journal.landmarks(id, KINDS).stream()
            .filter(entry -> entry.seq() >= from && !entry.text("state").equals("used"))
            .filter(entry -> !owner.isEmpty() || !entry.kind().equals(EventKinds.DOSE))
            .filter(entry -> !entry.kind().equals(EventKinds.ATTEMPT) || !who(entry, "").isEmpty())
            .limit(limit + 1L)
            .toList();
    return Paging.ofNumbered(
        entries.stream().limit(limit).map(entry -> line(entry, owner)).toList(),
        entries.size() > limit ? Long.valueOf(entries.get(limit).seq()) : null);
  }

  private static ObjectNode line(Entry entry, String owner) {
    return Json.object()
        .put("seq", entry.seq())
        .put("time_s", entry.seconds())
        .put("kind", entry.kind())
        .put("who", who(entry, owner))
        .put("text", what(entry))
        .put(
            "ok",
            entry.kind().equals(MANUAL_OUTCOME)
                ? entry.text("result").equals("confirmed")
                : StepHistory.wentWell(entry));
  }

  private static String who(Entry entry, String owner) {
    JsonNode body = entry.body();
    String name = body.path("approver").asText(body.path("operator").asText(owner));
    return body.path("agent").asBoolean() ? name + " (an agent)" : name;
  }

  private static String what(Entry entry) {
    JsonNode body = entry.body();
    return switch (entry.kind()) {
      case EventKinds.ATTEMPT ->
          body.path("number").asInt() == 1 ? "started the run" : "resumed the run";
      case EventKinds.RESET -> "reset the trip";
      case EventKinds.REFILL -> "recorded a bottle for " + entry.text("device");
      case EventKinds.FRESH_VESSEL -> "recorded a fresh vessel";
      case EventKinds.INTERVENTION -> Json.bind(body, Intervention.class).describe();
      case EventKinds.DOSE, EventKinds.DOSE_REVISED, EventKinds.HOLD_ENDED ->
          EventLines.source(entry) + ": " + EventLines.of(entry);
      case MANUAL -> "commanded: " + action(body.path("action"));
      case MANUAL_OUTCOME ->
          EventLines.because(action(body.path("action")) + " " + entry.text("result"), entry);
      case "approval", "manual-approval" ->
          EventLines.because(
              "approval "
                  + entry.text("state")
                  + (body.has("command") ? " to " : "")
                  + entry.text("command"),
              entry);
      case "operator" -> entry.text("did");
      default -> EventLines.of(entry);
    };
  }

  private static String action(JsonNode action) {
    boolean unnamedValve = action.has("open") && !action.hasNonNull("device");
    return EventLines.command(action)
        + (unnamedValve ? " the valve" : "")
        + Stream.of("device", "reagent", "output")
            .filter(action::hasNonNull)
            .findFirst()
            .map(key -> " (" + action.path(key).asText() + ")")
            .orElse("");
  }
}
