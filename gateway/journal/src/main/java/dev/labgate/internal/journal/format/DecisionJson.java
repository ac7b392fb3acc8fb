package dev.labgate.internal.journal.format;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.labgate.api.Quantity;
import dev.labgate.interlock.Alarm;
import dev.labgate.interlock.Hold;
import dev.labgate.internal.agent.Action;
import dev.labgate.internal.agent.ActionResult;
import dev.labgate.internal.agent.ActuatorState;
import dev.labgate.internal.agent.AgentFailure;
import dev.labgate.internal.agent.AgentJson;
import dev.labgate.internal.agent.Briefing;
import dev.labgate.internal.agent.Decision;
import dev.labgate.internal.agent.Observation;
import dev.labgate.internal.agent.SensorValue;
import dev.labgate.internal.agent.State;
import dev.labgate.internal.agent.Target;
import dev.labgate.internal.agent.Values;
import dev.labgate.internal.files.Json;
import dev.labgate.internal.inventory.Dosed;
import dev.labgate.internal.recipe.OperatorMessage;
import dev.labgate.internal.report.Band;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What an agent saw, to the last bit, and what it answered. It is written at each step, so without
 * binding, which would add about 0.1 s to the start of each run.
 */
public final class DecisionJson {
  private DecisionJson() {}

  /**
   * A decision's body before the answer is known. The target and the bench are stored once a run.
   */
  public static ObjectNode asked(Observation seen) {
    ObjectNode body = Json.object().put("step", seen.step());
    ObjectNode json = body.putObject("seen").put("time_s", seen.timeS());
    State state = seen.state();
    json.put("temperature_c", ValueJson.orNull(state.temperatureC()))
        .put("ph", ValueJson.orNull(state.ph()))
        .put("stir_rpm", ValueJson.orNull(state.stirRpm()))
        .put("valve_open", state.valveOpen())
        .put("alarm", state.alarm());
    ActuatorState drive = seen.drive();
    json.put("setpoint_c", ValueJson.orNull(drive.setpointC()))
        .put("bath_c", ValueJson.orNull(drive.bathC()))
        .put("running", drive.running())
        .put("stir_setpoint_rpm", ValueJson.orNull(drive.stirSetpointRpm()));
    put(json, "others", state.values());
    put(json, "outputs", drive.outputs());
    ArrayNode sensors = json.putArray("sensors");
    seen.sensors()
        .forEach(
            sensor ->
                sensors
                    .addArray()
                    .add(sensor.device())
                    .add(sensor.quantity().key())
                    .add(ValueJson.orNull(sensor.value()))
                    .add(sensor.trusted()));
    ArrayNode last = json.putArray("last");
    seen.last().forEach(receipt -> last.add(AgentJson.receipt(receipt)));
    ArrayNode alarms = json.putArray("alarms");
    seen.alarms().forEach(alarm -> ValueJson.put(alarms.addObject(), alarm));
    if (!seen.holds().isEmpty()) {
      json.set("holds", Json.tree(seen.holds()));
    }
    seen.dosedMl().forEach(json.putObject("dosed_ml")::put);
    if (!seen.dosed().equals(Dosed.inFull(seen.dosedMl()))) {
      ObjectNode amounts = json.putObject("amounts");
      seen.dosed().forEach((pump, dosed) -> dosed.write(amounts.putObject(pump)));
    }
    return body;
  }

  private static void put(ObjectNode json, String key, Values values) {
    values
        .others()
        .forEach(
            other ->
                json.withObjectProperty(key).put(other.key(), ValueJson.orNull(values.get(other))));
  }

  /** By pump, at this decision. They are stored only where what was charged does not say it all. */
  public static Map<String, Dosed> dosed(JsonNode body) {
    Map<String, Dosed> dosed = new LinkedHashMap<>();
    body.at("/seen/dosed_ml")
        .forEachEntry((pump, ml) -> dosed.put(pump, Dosed.inFull(ml.asDouble())));
    body.at("/seen/amounts").forEachEntry((pump, amounts) -> dosed.put(pump, Dosed.read(amounts)));
    return dosed;
  }

  public static Observation seen(JsonNode body, Target target, Briefing bench) {
    JsonNode json = body.path("seen");
    Map<String, Double> dosedMl = new LinkedHashMap<>();
    json.path("dosed_ml").forEachEntry((pump, ml) -> dosedMl.put(pump, ml.asDouble()));
    JsonNode valve = json.path("valve_open");
    return new Observation(
        body.path("step").asInt(),
        json.path("time_s").asDouble(),
        new State(
            AgentJson.readValues(json.path("others"))
                .with(Quantity.TEMPERATURE, ValueJson.number(json.path("temperature_c")))
                .with(Quantity.PH, ValueJson.number(json.path("ph")))
                .with(Quantity.STIR, ValueJson.number(json.path("stir_rpm"))),
            valve.isBoolean() ? valve.asBoolean() : null,
            json.path("alarm").asBoolean()),
        target,
        bench,
        List.of(Json.bind(json.path("last"), ActionResult[].class)),
        List.of(Json.bind(json.path("alarms"), Alarm[].class)),
        new ActuatorState(
            ValueJson.number(json.path("setpoint_c")),
            ValueJson.number(json.path("bath_c")),
            json.path("running").asBoolean(),
            ValueJson.number(json.path("stir_setpoint_rpm")),
            AgentJson.readValues(json.path("outputs"))),
        json.path("sensors")
            .valueStream()
            .map(
                sensor ->
                    new SensorValue(
                        sensor.path(0).asText(),
                        Quantity.of(sensor.path(1).asText()),
                        ValueJson.number(sensor.path(2)),
                        sensor.path(3).asBoolean()))
            .toList(),
        dosedMl,
        dosed(body),
        json.has("holds") ? List.of(Json.bind(json.get("holds"), Hold[].class)) : List.of());
  }

  public static ObjectNode answer(Decision decision) {
    ObjectNode json = Json.object().put("kind", ValueJson.word(decision.kind()));
    ArrayNode actions = json.putArray("actions");
    decision.actions().forEach(action -> actions.add(AgentJson.action(action)));
    json.put("reason", decision.reason());
    return decision.raw() == null ? json : json.put("raw", decision.raw());
  }

  /** What the agent answered. Anything but actions comes back as a failure. */
  public static Decision decision(JsonNode body) {
    JsonNode answer = body.path("answer");
    return new Decision(
        answer.path("kind").asText().equals("act") ? Decision.Kind.ACT : Decision.Kind.FAILED,
        answer.path("reason").asText(),
        answer.path("actions").valueStream().map(Action::of).toList(),
        null,
        ExchangeJson.read(body));
  }

  /** In place of the answer of an agent that hung, died or threw. */
  public static ObjectNode crash(Throwable failure) {
    return Json.object()
        .put("kind", "crashed")
        .put("reason", failure instanceof AgentFailure ? failure.getMessage() : failure.toString());
  }

  public static void put(ObjectNode body, OperatorMessage said) {
    if (said.word() != OperatorMessage.Word.NOTHING) {
      body.set("said", Json.tree(said));
    }
  }

  public static OperatorMessage said(JsonNode body) {
    return body.has("said")
        ? Json.bind(body.get("said"), OperatorMessage.class)
        : OperatorMessage.NOTHING;
  }

  /** What a recipe held at this checkpoint. */
  public static Map<Quantity, Band> bands(JsonNode checkpoint) {
    Map<Quantity, JsonNode> held = new LinkedHashMap<>();
    held.put(Quantity.TEMPERATURE, checkpoint.path("temperature"));
    held.put(Quantity.PH, checkpoint.path("ph"));
    checkpoint.path("bands").forEachEntry((key, band) -> held.put(Quantity.of(key), band));
    Map<Quantity, Band> bands = new LinkedHashMap<>();
    held.forEach(
        (quantity, band) -> {
          if (band.isObject()) {
            bands.put(
                quantity, new Band(band.path("target").asDouble(), band.path("within").asDouble()));
          }
        });
    return bands;
  }
}
