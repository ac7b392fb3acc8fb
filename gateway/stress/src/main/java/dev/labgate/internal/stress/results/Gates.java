package dev.labgate.internal.stress.results;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;

/** The thresholds that make a campaign pass or fail. */
public record Gates(List<Gate> gates) {
  public static final Gates NONE = new Gates(List.of());

  /** A bound on the figure with this key in {@code result.json}. */
  public record Gate(String figure, boolean atLeast, double limit) {}

  /** Writes each gate's verdict into the figures. A violation that the search found counts too. */
  public void judge(ObjectNode figures) {
    ArrayNode verdicts = figures.putArray("gates");
    boolean all = true;
    for (Gate gate : gates) {
      JsonNode own = figures.path(gate.figure());
      double value = own.asDouble() + figures.path("search").path(gate.figure()).asDouble();
      boolean passed = gate.atLeast() ? value >= gate.limit() : value <= gate.limit();
      verdicts
          .addObject()
          .put("figure", gate.figure())
          .put("bound", gate.atLeast() ? "at least" : "at most")
          .put("limit", gate.limit())
          .put("value", value)
          .put("passed", passed);
      all &= passed;
    }
    figures.put("passed", all && figures.path("complete").asBoolean());
  }
}
