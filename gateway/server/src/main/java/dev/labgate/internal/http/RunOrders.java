package dev.labgate.internal.http;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.labgate.internal.files.Json;
import dev.labgate.internal.journal.RunLabels;
import dev.labgate.internal.service.StartRequest;
import java.util.ArrayList;
import java.util.List;

/** Reads the body that says what to run, wherever a route takes one. */
final class RunOrders {
  static final List<String> KEYS =
      List.of(
          "target",
          "recipe",
          "recipe_text",
          "parameters",
          "settings",
          "agent",
          "goal",
          "prompt",
          "max_time",
          "sample",
          "tags");

  private RunOrders() {}

  /** As a body that {@link #read} takes. */
  static ObjectNode write(StartRequest order) {
    ObjectNode json = Json.tree(order);
    json.remove(List.of("settings", "labels"));
    ObjectNode parameters = json.putObject("parameters");
    order.settings().stream()
        .map(setting -> setting.split("=", 2))
        .forEach(pair -> parameters.put(pair[0], pair[1]));
    return json.put("sample", order.labels().sample())
        .set("tags", Json.tree(order.labels().tags()));
  }

  static StartRequest read(RequestBody body) {
    List<String> settings = new ArrayList<>(body.texts("settings"));
    body.textsByName("parameters").forEach((name, value) -> settings.add(name + "=" + value));
    return new StartRequest(
        body.text("target").orElse(null),
        body.text("recipe").orElse(null),
        body.text("recipe_text").orElse(null),
        settings,
        body.text("agent").orElse(null),
        body.text("goal").orElse(null),
        body.text("prompt").orElse(null),
        body.text("max_time").orElse(null),
        new RunLabels(body.text("sample").orElse(null), body.textsByName("tags")));
  }
}
