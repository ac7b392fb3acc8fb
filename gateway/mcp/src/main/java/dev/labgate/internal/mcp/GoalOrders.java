package dev.labgate.internal.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.labgate.internal.files.Json;
import dev.labgate.internal.files.Names;
import java.util.List;

/** Turns a tool's arguments into the API's order for a run. The gateway checks the rest. */
final class GoalOrders {
  private GoalOrders() {}

  static ObjectNode recipe(JsonNode arguments) {
    ObjectNode order = only(arguments, "recipe", "recipe_text", "parameters", "sample", "tags");
    if (!order.hasNonNull("recipe") && !order.hasNonNull("recipe_text")) {
      throw new IllegalArgumentException(
          "give \"recipe\", a name from describe, or \"recipe_text\"");
    }
    return order;
  }

  /** As a recipe, in JSON, which is YAML too and keeps the client's text from becoming a step. */
  static ObjectNode hold(JsonNode arguments) {
    ObjectNode order = only(arguments, "targets", "for", "sample", "tags");
    if (!(order.remove("targets") instanceof ObjectNode targets) || targets.isEmpty()) {
      throw new IllegalArgumentException(
          "\"targets\" must be such as {\"temperature\": 37, \"ph\": 7.4}");
    } else if (!order.path("for").isTextual()) {
      throw new IllegalArgumentException(
          "\"for\" must be a time with its unit, such as \"30 min\"");
    }
    // A recipe wants the unit, which this tool states.
    if (targets.path("temperature").asText().matches("[-+/±\\d.\\s]+")) {
      targets.put("temperature", targets.path("temperature").asText() + " °C");
    }
    ObjectNode recipe = Json.object().put("format", 1).put("name", "hold");
    ObjectNode parameters = recipe.putObject("parameters").setAll(targets);
    parameters.set("duration", order.remove("for"));
    ObjectNode step =
        recipe.putArray("steps").addObject().putObject("hold").put("for", "$duration");
    targets.fieldNames().forEachRemaining(name -> step.put(name, "$" + name));
    return order.put("recipe_text", recipe.toString());
  }

  /** A key that would be ignored could change what was meant. */
  static ObjectNode only(JsonNode arguments, String... keys) {
    ObjectNode kept = Json.object();
    arguments.forEachEntry(
        (key, value) -> {
          if (!List.of(keys).contains(key)) {
            throw new IllegalArgumentException(
                "there is no argument " + Names.quote(key) + ". " + Names.hint(key, List.of(keys)));
          }
          kept.set(key, value);
        });
    return kept;
  }
}
