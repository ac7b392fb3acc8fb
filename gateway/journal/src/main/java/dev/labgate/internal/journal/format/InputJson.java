package dev.labgate.internal.journal.format;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.labgate.api.Poll;
import dev.labgate.api.Quality;
import dev.labgate.api.Quantity;
import dev.labgate.api.Reading;
import dev.labgate.interlock.PastDose;
import dev.labgate.interlock.Trip;
import dev.labgate.interlock.Unproved;
import dev.labgate.interlock.internal.Input;
import dev.labgate.internal.files.Json;
import dev.labgate.internal.journal.Entry;
import dev.labgate.internal.journal.EventKinds;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/**
 * What the interlock was given, exactly. It is written on the interlock's thread, so without
 * binding, whose first use could hold up a stop.
 */
public final class InputJson {
  public static final Set<String> KINDS =
      Set.of(
          EventKinds.TICK,
          EventKinds.POLL,
          EventKinds.ANSWER,
          EventKinds.REQUEST,
          EventKinds.CHECK,
          EventKinds.CLEAR_ALARM,
          EventKinds.CONTROL);

  private static final EventBody TICK = new EventBody(EventKinds.TICK, Json.object());

  private InputJson() {}

  public static EventBody write(long nanos, Input input) {
    if (input instanceof Input.Polled polled) {
      return new EventBody(EventKinds.POLL, poll(nanos, polled));
    } else if (input instanceof Input.Announced announced) {
      Poll alone = new Poll.Answered(List.of(announced.reading()));
      return new EventBody(
          EventKinds.POLL,
          poll(nanos, new Input.Polled(announced.device(), 0, 0, alone)).put("announced", true));
    } else if (input instanceof Input.Control control) {
      return switch (control.word()) {
        case TICK -> TICK;
        case CLEAR_ALARM -> new EventBody(EventKinds.CLEAR_ALARM, Json.object());
        default ->
            new EventBody(
                EventKinds.CONTROL,
                control(ValueJson.word(control.word()))
                    .put("who", control.who())
                    .put("reason", control.reason()));
      };
    } else if (input instanceof Input.Answered answered) {
      return new EventBody(
          EventKinds.ANSWER,
          ValueJson.put(from(answered.device(), answered.behind()), answered.outcome()));
    } else if (input instanceof Input.Asked asked) {
      return new EventBody(
          asked.send() ? EventKinds.REQUEST : EventKinds.CHECK,
          ValueJson.put(ValueJson.device(asked.device()), asked.command()));
    } else if (input instanceof Input.Inherited inherited) {
      ObjectNode json = control("unproved").put("age_s", inherited.unproved().ageSeconds());
      inherited.unproved().figures().forEach(json.putObject("figures")::put);
      return new EventBody(EventKinds.CONTROL, json);
    } else if (input instanceof Input.Tripped tripped) {
      return new EventBody(EventKinds.CONTROL, ValueJson.put(control("trip"), tripped.trip()));
    } else if (input instanceof Input.ByHand hand) {
      return new EventBody(EventKinds.CONTROL, control("by_hand").put("ml", hand.ml()));
    } else if (input instanceof Input.Refilled bottle) {
      return new EventBody(
          EventKinds.CONTROL,
          control("refill").put("device", bottle.pump()).put("missing_ml", bottle.missingMl()));
    } else if (input instanceof Input.Raised raised) {
      return new EventBody(
          EventKinds.CONTROL,
          control("alarm")
              .put("rule", raised.rule())
              .put("source", raised.source())
              .put("reason", raised.message()));
    }
    ObjectNode json = control("recall");
    Input.Recalled past = (Input.Recalled) input;
    past.drawnMl().forEach((pump, ml) -> json.withObjectProperty("drawn_ml").put(pump, ml));
    ArrayNode doses = json.putArray("doses");
    for (PastDose dose : past.doses()) {
      ObjectNode one = doses.addObject();
      one.put("pump", dose.pump())
          .put("ml", dose.ml())
          .put("age_s", dose.ageSeconds())
          .put("this_run", dose.thisRun())
          .put("this_bottle", dose.thisBottle());
      if (dose.inVessel() && !dose.thisRun()) {
        one.put("in_vessel", true);
      }
    }
    return new EventBody(EventKinds.CONTROL, json);
  }

  /** For an entry of one of {@link #KINDS}. */
  public static Input read(Entry entry) {
    JsonNode json = entry.body();
    int behind = json.path("behind").asInt();
    return switch (entry.kind()) {
      case EventKinds.TICK -> Input.TICK;
      case EventKinds.CLEAR_ALARM -> new Input.Control(Input.Word.CLEAR_ALARM);
      case EventKinds.POLL ->
          json.has("announced")
              ? new Input.Announced(
                  entry.text("device"), ((Poll.Answered) poll(entry)).readings().get(0))
              : new Input.Polled(
                  entry.text("device"),
                  behind,
                  TimeUnit.MILLISECONDS.toNanos(json.path("took_ms").asLong()),
                  poll(entry));
      case EventKinds.ANSWER ->
          new Input.Answered(entry.text("device"), behind, ValueJson.outcome(json));
      case EventKinds.REQUEST, EventKinds.CHECK ->
          new Input.Asked(
              entry.text("device"),
              ValueJson.command(json),
              entry.kind().equals(EventKinds.REQUEST));
      default -> control(entry);
    };
  }

  /** For an entry of the kind {@code poll}. */
  public static Poll poll(Entry entry) {
    JsonNode readings = entry.body().path("readings");
    if (!readings.isArray()) {
      return entry.text("result").equals("refused")
          ? new Poll.Refused(entry.text("reason"))
          : new Poll.Silent(entry.text("reason"));
    }
    List<Reading> list = new ArrayList<>(readings.size());
    for (JsonNode reading : readings) {
      JsonNode doubt = reading.path(3);
      list.add(
          new Reading(
              Quantity.of(reading.path(0).asText()),
              ValueJson.number(reading.path(1)),
              doubt.isObject()
                  ? ValueJson.constant(Quality.class, doubt.path("quality"))
                  : Quality.GOOD,
              entry.nanos() - reading.path(2).asLong(),
              doubt.path("reason").asText("")));
    }
    return new Poll.Answered(list);
  }

  private static ObjectNode poll(long nanos, Input.Polled polled) {
    ObjectNode json =
        from(polled.device(), polled.behind())
            .put("took_ms", TimeUnit.NANOSECONDS.toMillis(polled.tookNanos()));
    if (polled.poll() instanceof Poll.Silent silent) {
      return json.put("result", "silent").put("reason", silent.reason());
    } else if (polled.poll() instanceof Poll.Refused refused) {
      return json.put("result", "refused").put("reason", refused.reason());
    }
    ArrayNode readings = json.putArray("readings");
    for (Reading reading : ((Poll.Answered) polled.poll()).readings()) {
      ArrayNode one =
          readings
              .addArray()
              .add(reading.quantity().key())
              .add(ValueJson.orNull(reading.value()))
              .add(nanos - reading.takenNanos());
      if (reading.quality() != Quality.GOOD || !reading.reason().isEmpty()) {
        one.addObject()
            .put("quality", ValueJson.word(reading.quality()))
            .put("reason", reading.reason());
      }
    }
    return json;
  }

  private static Input control(Entry entry) {
    return switch (entry.text("do")) {
      case "trip" -> new Input.Tripped(Json.bind(entry.body(), Trip.class));
      case "by_hand" -> new Input.ByHand(entry.body().path("ml").asDouble());
      case "refill" ->
          new Input.Refilled(entry.text("device"), entry.body().path("missing_ml").asDouble());
      case "alarm" ->
          new Input.Raised(entry.text("rule"), entry.text("source"), entry.text("reason"));
      case "unproved" -> new Input.Inherited(Json.bind(entry.body(), Unproved.class));
      case "recall" ->
          new Input.Recalled(
              entry
                  .body()
                  .path("doses")
                  .valueStream()
                  .map(
                      dose ->
                          new PastDose(
                              dose.path("pump").asText(),
                              dose.path("ml").asDouble(),
                              dose.path("age_s").asDouble(),
                              dose.path("this_run").asBoolean(),
                              dose.path("this_bottle").asBoolean(),
                              dose.path("in_vessel").asBoolean()))
                  .toList(),
              entry
                  .body()
                  .path("drawn_ml")
                  .propertyStream()
                  .collect(
                      Collectors.toMap(Map.Entry::getKey, drawn -> drawn.getValue().asDouble())));
      default ->
          new Input.Control(
              ValueJson.constant(Input.Word.class, entry.body().path("do")),
              entry.text("who"),
              entry.text("reason"));
    };
  }

  private static ObjectNode control(String word) {
    return Json.object().put("do", word);
  }

  private static ObjectNode from(String device, int behind) {
    return behind == 0 ? ValueJson.device(device) : ValueJson.device(device).put("behind", behind);
  }
}
