package dev.labgate.internal.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.labgate.internal.files.Stage;
import java.util.List;

/** The API's answers, cut down to what is worth a model's context. */
final class GoalAnswers {
  private GoalAnswers() {}

  static ObjectNode description(JsonNode state, JsonNode choices) {
    ObjectNode json =
        part(state, "stage", "quantities", "envelope", "vessel", "budgets", "hazards");
    json.set("name", state.path("bench"));
    json.put("drives_real_devices", Stage.named(state.path("stage").asText()).drives());
    ArrayNode devices = json.putArray("devices");
    state.path("devices").forEach(device -> devices.add(part(device, "name", "role", "serves")));
    return json.set("recipes", choices.path("parameters"));
  }

  static ObjectNode reading(JsonNode state) {
    ObjectNode json =
        part(
            state,
            "status",
            "time_s",
            "state",
            "target",
            "alarms",
            "trips",
            "holds",
            "unconfirmed",
            "approvals",
            "question",
            "queue");
    if (state.path("run").isObject()) {
      json.set(
          "run",
          part(
              state.path("run"),
              "id",
              "status",
              "task",
              "doing",
              "elapsed_s",
              "ending",
              "dosed_ml"));
    }
    return json;
  }

  static ObjectNode entry(JsonNode entry) {
    return part(entry, "id", "status", "task", "added_by", "run_id", "outcome", "detail");
  }

  static ObjectNode queue(JsonNode queue) {
    ObjectNode json = part(queue, "status", "why", "needs");
    for (String list : List.of("items", "ended")) {
      queue.path(list).valueStream().map(GoalAnswers::entry).forEach(json.putArray(list)::add);
    }
    return json;
  }

  static ObjectNode results(JsonNode run) {
    ObjectNode json =
        part(
            run,
            "run_id",
            "outcome",
            "reason",
            "name",
            "bench",
            "stage",
            "sample",
            "tags",
            "parameters",
            "results",
            "recorded",
            "duration_s",
            "vetoes",
            "dosed_ml",
            "in_doubt_ml");
    List<JsonNode> endPoints = run.at("/result/recipe/titrations").findValues("end_points");
    endPoints.forEach(points -> points.forEach(json.withArray("end_points")::add));
    return json;
  }

  private static ObjectNode part(JsonNode whole, String... keys) {
    return whole.<ObjectNode>deepCopy().retain(keys);
  }
}
