package dev.labgate.internal.journal.catalog;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.labgate.internal.files.Json;
import dev.labgate.internal.inventory.Dosed;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** What a run measured itself, from its last event, as numbers under flat keys. */
final class OwnResults {
  private final ObjectNode results = Json.object();

  private OwnResults() {}

  /** {@code dosed} is asked only of a run of 0.1.0, whose last event has what was charged. */
  static ObjectNode of(JsonNode end, Supplier<Map<String, Dosed>> dosed) {
    OwnResults own = new OwnResults();
    JsonNode titrations = end.at("/recipe/titrations");
    for (int i = 0; i < titrations.size(); i++) {
      own.titration(i == 0 ? "" : "titration_" + (i + 1) + ".", titrations.get(i));
    }
    own.ofSteps(end.at("/recipe/steps"), "rate_umol_per_min");
    own.ofSteps(end.at("/recipe/steps"), "in_band_share");
    ObjectNode amounts = Json.object();
    if (end.has("dosed_ml") && !end.has("charged_ml")) {
      dosed
          .get()
          .forEach(
              (pump, ml) -> {
                amounts.withObjectProperty("dosed_ml").put(pump, ml.deliveredMl());
                amounts.withObjectProperty("in_doubt_ml").put(pump, ml.inDoubtMl());
              });
    }
    JsonNode delivered = amounts.isEmpty() ? end : amounts;
    own.put("dosed_ml", delivered.path("dosed_ml"));
    delivered
        .path("in_doubt_ml")
        .forEachEntry(
            (pump, ml) -> {
              if (ml.asDouble() > 0) {
                own.put("in_doubt_ml." + pump, ml);
              }
            });
    own.put("final", end.path("final"));
    own.put("duration_s", end.path("duration_s"));
    return own.results;
  }

  /** The steepest end point, and each by its number if there are several. */
  private void titration(String prefix, JsonNode titration) {
    JsonNode steepestMl = titration.path("end_point_ml");
    put(prefix + "end_point_ml", steepestMl);
    put(prefix + "end_point_mmol", titration.path("end_point_mmol"));
    JsonNode ends = titration.path("end_points");
    for (int i = 0; i < ends.size(); i++) {
      JsonNode end = ends.get(i);
      if (end.path("ml").equals(steepestMl)) {
        put(prefix + "end_point_ph", end.path("ph"));
        put(prefix + "end_point_mol_per_l", end.path("mol_per_l"));
      }
      if (ends.size() > 1) {
        put(prefix + "end_point_" + (i + 1), end);
      }
    }
  }

  /**
   * That of the longest hold, or else step, which has one: a warm-up may outlast an assay. And each
   * step's if several have.
   */
  private void ofSteps(JsonNode steps, String key) {
    List<JsonNode> having = steps.valueStream().filter(step -> step.hasNonNull(key)).toList();
    having.stream()
        .max(
            Comparator.<JsonNode, Boolean>comparing(step -> step.has("in_band_asked"))
                .thenComparingDouble(step -> step.path("duration_s").asDouble()))
        .ifPresent(longest -> put(key, longest.path(key)));
    if (having.size() > 1) {
      having.forEach(step -> put("step_" + step.path("step").asText() + "." + key, step.path(key)));
    }
  }

  private void put(String key, JsonNode value) {
    if (value.isNumber()) {
      results.set(key, value);
    }
    value.forEachEntry((part, inner) -> put(key + "." + part, inner));
  }
}
