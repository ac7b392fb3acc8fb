package dev.labgate.internal.llm;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.labgate.internal.agent.Action;
import dev.labgate.internal.agent.Briefing;
import dev.labgate.internal.files.Json;
import java.util.stream.Stream;

/** The JSON Schema of an answer, for servers that can hold a model to one. */
final class ReplySchema {
  /** A small model that is held to JSON may never close a string or a list that has no limit. */
  private static final int LONGEST_REASON = 300;

  private static final int MOST_ACTIONS = 8;

  private ReplySchema() {}

  static JsonNode ofDecision(Briefing bench) {
    ObjectNode item = Json.object();
    ArrayNode kinds = item.putArray("anyOf");
    kinds.add(action("set_temperature", "c", "number"));
    kinds.add(action("set_stir", "rpm", "number"));
    kinds.add(action("thermostat_off"));
    if (!bench.pumps().isEmpty()) {
      kinds.add(action("dose", "reagent", "string", "ml", "number"));
      kinds.add(action("dose", "device", "string", "ml", "number"));
    }
    if (!bench.valves().isEmpty()) {
      kinds.add(action("set_valve", "open", "boolean"));
      kinds.add(action("set_valve", "device", "string", "open", "boolean"));
    }
    if (!bench.outputs().isEmpty()) {
      kinds.add(action("set_output", "output", "string", "value", "number"));
    }
    Stream.of(Action.Word.values())
        .map(Action.Word::text)
        .forEach(kinds.addObject().put("type", "string").putArray("enum")::add);
    return answer("actions", item, MOST_ACTIONS);
  }

  static JsonNode ofPlan(Briefing bench) {
    ObjectNode target = closedObject();
    ObjectNode keys = target.withObjectProperty("properties");
    bench.quantities().stream()
        .filter(bench::canMove)
        .forEach(each -> keys.putObject(each.key()).put("type", "number"));
    if (!bench.valves().isEmpty()) {
      keys.putObject("valve").put("type", "string").putArray("enum").add("open").add("closed");
    }
    keys.putObject("hold_s").put("type", "number");
    return answer("plan", target, PlanReader.MAX_LEGS);
  }

  private static JsonNode answer(String list, JsonNode item, int most) {
    ObjectNode answer = closedObject();
    required(answer, "reason", "string").put("maxLength", LONGEST_REASON);
    required(answer, list, "array").put("maxItems", most).set("items", item);
    return answer;
  }

  private static JsonNode action(String verb, String... keysAndTypes) {
    ObjectNode action = closedObject();
    required(action, "do", "string").putArray("enum").add(verb);
    for (int i = 0; i < keysAndTypes.length; i += 2) {
      required(action, keysAndTypes[i], keysAndTypes[i + 1]);
    }
    return action;
  }

  private static ObjectNode closedObject() {
    return Json.object().put("type", "object").put("additionalProperties", false);
  }

  private static ObjectNode required(ObjectNode object, String key, String type) {
    object.withArrayProperty("required").add(key);
    return object.withObjectProperty("properties").putObject(key).put("type", type);
  }
}
