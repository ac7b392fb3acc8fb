package dev.labgate.internal.history;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.labgate.internal.files.Json;
import dev.labgate.internal.inventory.Dosed;
import dev.labgate.internal.journal.Entry;
import dev.labgate.internal.journal.EventKinds;
import dev.labgate.internal.journal.Journal;
import dev.labgate.internal.journal.StepSearch;
import dev.labgate.internal.journal.format.DecisionJson;
import dev.labgate.internal.journal.format.ExchangeJson;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A page of a run's decisions, each with what was read before it and what came of it. */
public final class StepHistory {
  private static final int MOST_PHASES = 300;
  private static final Set<String> SHOWN =
      Set.of(
          EventKinds.POLL,
          EventKinds.VERDICT,
          EventKinds.OUTCOME,
          EventKinds.ALARM,
          EventKinds.TRIP,
          EventKinds.HOLD,
          EventKinds.HOLD_ENDED,
          EventKinds.BREAKER,
          EventKinds.TRUST,
          EventKinds.SAFE_STATE,
          EventKinds.DOSE_REVISED,
          EventKinds.GAP,
          EventKinds.END,
          "approval");

  private final long from;
  private final int limit;
  private final List<ObjectNode> steps = new ArrayList<>();
  private final Map<String, Entry> polls = new LinkedHashMap<>();
  private @Nullable Long next;
  private long lastStep = -1;

  /** Decisions that the scan has met in its batch, and not yet given out. */
  private int ahead;

  private StepHistory(long from, int limit) {
    this.from = from;
    this.limit = limit;
  }

  public static ObjectNode page(
      Journal journal, String id, long from, int limit, Map<Integer, JsonNode> labels) {
    StepHistory page = new StepHistory(from, limit);
    journal.scanWhile(id, StepSearch.before(journal, id, from), page::wants, page::take);
    page.steps.forEach(step -> step.set("label", labels.get(step.path("step").asInt())));
    return Paging.ofNumbered(page.steps, page.next);
  }

  /** Parsing is most of the cost, so events long before the page are passed over unread. */
  private boolean wants(String kind) {
    if (kind.equals(EventKinds.DECISION)) {
      ahead++;
      return true;
    }
    // Until the first decision is given out, it is not known at which step the scan began.
    return (lastStep < 0 || lastStep + ahead + 1 >= from) && SHOWN.contains(kind);
  }

  private boolean take(Entry entry) {
    if (entry.kind().equals(EventKinds.POLL)) {
      polls.put(entry.text("device"), entry);
    } else if (entry.kind().equals(EventKinds.DECISION)) {
      ahead--;
      long before = lastStep;
      lastStep = entry.body().path("step").asLong();
      // A resumed run may take a step again, and a cursor cannot part the two.
      if (steps.size() >= limit && lastStep > before) {
        next = lastStep;
        return false;
      } else if (lastStep >= from) {
        steps.add(step(entry));
      }
      polls.clear();
    } else if (!steps.isEmpty() && !isUpkeep(entry)) {
      ArrayNode timeline = steps.get(steps.size() - 1).withArrayProperty("timeline");
      if (timeline.size() < MOST_PHASES || entry.kind().equals(EventKinds.TRIP)) {
        timeline.add(phase(entry));
      }
    }
    return true;
  }

  /** A lease or a watchdog that was renewed without trouble. */
  private static boolean isUpkeep(Entry entry) {
    return entry.kind().equals(EventKinds.OUTCOME)
        && !entry.body().path("requested").asBoolean()
        && !entry.text("do").equals("stop")
        && wentWell(entry);
  }

  private ObjectNode step(Entry decision) {
    JsonNode seen = decision.body().path("seen");
    JsonNode answer = decision.body().path("answer");
    ObjectNode json =
        Json.object()
            .put("step", lastStep)
            .put("seq", decision.seq())
            .put("time_s", decision.seconds());
    JsonNode valve = seen.path("valve_open");
    ObjectNode state = json.putObject("state");
    List.of("temperature_c", "ph", "stir_rpm").forEach(key -> state.set(key, seen.get(key)));
    seen.path("others").forEachEntry(state::set);
    state
        .put("valve", !valve.isBoolean() ? null : valve.asBoolean() ? "open" : "closed")
        .put("alarm", seen.path("alarm").asBoolean());
    json.set("setpoint_c", seen.path("running").asBoolean() ? seen.get("setpoint_c") : null);
    json.set("bath_c", seen.get("bath_c"));
    Dosed.put(json, DecisionJson.dosed(decision.body()));
    ArrayNode sensors = json.putArray("sensors");
    for (JsonNode sensor : seen.path("sensors")) {
      sensors
          .addObject()
          .put("device", sensor.path(0).asText())
          .put("quantity", sensor.path(1).asText())
          .put("trusted", sensor.path(3).asBoolean())
          .set("value", sensor.get(2));
    }
    ArrayNode alarms = json.putArray("alarms");
    seen.path("alarms").forEach(alarm -> alarms.add(alarm.path("message").asText()));
    ArrayNode holds = json.putArray("holds");
    seen.path("holds").forEach(hold -> holds.add(hold.path("reason").asText()));
    JsonNode exchange = decision.body().path(ExchangeJson.KEY);
    json.set("llm", exchange.isObject() ? exchange : null);
    // The loop treats a call that failed as a late decision, but that is not what happened.
    String kind = answer.path("kind").asText();
    json.put("kind", kind.equals("late") && exchange.has("failures") ? "no-reply" : kind)
        .put("reason", answer.path("reason").asText(""))
        .put("raw", answer.path("raw").textValue())
        .put("doing", decision.text("doing"))
        .putArray("actions")
        .addAll(answer.path("actions").valueStream().toList());
    json.putArray("timeline")
        .addAll(
            polls.values().stream()
                .map(StepHistory::phase)
                .sorted(Comparator.comparingDouble(read -> read.path("time_s").asDouble()))
                .toList())
        .add(phase(decision));
    return json;
  }

  private static ObjectNode phase(Entry entry) {
    long tookMs = entry.body().path("took_ms").asLong();
    return Json.object()
        .put(
            "phase",
            switch (entry.kind()) {
              case EventKinds.POLL -> "read";
              case EventKinds.DECISION -> "decide";
              case EventKinds.VERDICT -> "verdict";
              case EventKinds.OUTCOME -> "act";
              default -> "event";
            })
        .put("time_s", Math.max(0, Math.rint(entry.seconds() * 1e3 - tookMs) / 1e3))
        .put("took_ms", tookMs)
        .put("device", EventLines.source(entry))
        .put(
            "text",
            entry.kind().equals(EventKinds.DECISION)
                ? entry.body().at("/answer/reason").asText("")
                : EventLines.of(entry))
        .put("ok", wentWell(entry));
  }

  static boolean wentWell(Entry entry) {
    JsonNode body = entry.body();
    return switch (entry.kind()) {
      case EventKinds.POLL ->
          body.has("readings")
              && body.path("readings")
                  .valueStream()
                  .allMatch(
                      reading -> reading.path(3).path("quality").asText("good").equals("good"));
      case EventKinds.DECISION -> Set.of("act", "done").contains(body.at("/answer/kind").asText());
      case EventKinds.VERDICT -> !EventLines.isVeto(entry);
      case EventKinds.OUTCOME -> entry.text("result").equals("confirmed");
      case EventKinds.BREAKER -> !body.path("open").asBoolean();
      case EventKinds.TRUST -> body.path("trusted").asBoolean();
      case EventKinds.SAFE_STATE -> body.path("unconfirmed").isEmpty();
      case EventKinds.END -> entry.text("outcome").equals("succeeded");
      case EventKinds.DOSE_REVISED -> Dosed.read(body).plain();
      case EventKinds.ALARM, EventKinds.TRIP, EventKinds.HOLD, EventKinds.GAP -> false;
      default -> true;
    };
  }
}
