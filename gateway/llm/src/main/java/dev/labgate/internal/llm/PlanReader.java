package dev.labgate.internal.llm;

import com.fasterxml.jackson.databind.JsonNode;
import dev.labgate.api.Quantity;
import dev.labgate.internal.agent.LlmExchange.Leg;
import dev.labgate.internal.agent.Target;
import dev.labgate.internal.files.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads the list under a reply's {@code plan}. One that is wrong anywhere is refused whole. */
final class PlanReader {
  static final int MAX_LEGS = 20;
  private static final double USUAL_HOLD_S = 60;
  private static final double LONGEST_HOLD_S = 30 * 86_400;

  private PlanReader() {}

  /**
   * What a leg leaves out stays as the leg before had it: a bath that nobody steers any more would
   * go on leading the vessel.
   *
   * @throws IllegalArgumentException saying what is wrong
   */
  static List<Leg> read(JsonNode plan, Predicate<String> isQuantity) {
    if (!plan.isArray() || plan.size() > MAX_LEGS) {
      throw new IllegalArgumentException(
          "expected a list of up to " + MAX_LEGS + " targets under \"plan\"");
    }
    List<Leg> legs = new ArrayList<>();
    Target target = Target.NONE;
    for (JsonNode leg : plan) {
      for (Map.Entry<String, JsonNode> part : leg.properties()) {
        String key = part.getKey();
        if (key.equals("valve")) {
          target = target.withValve(valve(leg, target.valveOpen()));
        } else if (!key.equals("hold_s")) {
          if (!isQuantity.test(key)) {
            throw new IllegalArgumentException("a target takes no " + Names.quote(key));
          }
          Quantity quantity = Quantity.of(key);
          target = target.with(quantity, number(leg, key, target.value(quantity)));
        }
      }
      double holdS = number(leg, "hold_s", USUAL_HOLD_S);
      if (!leg.isObject() || target.isEmpty()) {
        throw new IllegalArgumentException("a target is an object that asks for something");
      } else if (holdS < 0 || holdS > LONGEST_HOLD_S) {
        throw new IllegalArgumentException("\"hold_s\" must be from 0 to 30 days");
      }
      legs.add(new Leg(target, holdS));
    }
    return legs;
  }

  private static double number(JsonNode leg, String key, double otherwise) {
    JsonNode value = leg.path(key);
    if (!leg.hasNonNull(key)) {
      return otherwise;
    } else if (!value.isNumber() || !Double.isFinite(value.asDouble())) {
      throw new IllegalArgumentException("\"" + key + "\" must be a finite number");
    }
    return value.asDouble();
  }

  private static @Nullable Boolean valve(JsonNode leg, @Nullable Boolean otherwise) {
    if (!leg.hasNonNull("valve")) {
      return otherwise;
    }
    return switch (leg.path("valve").asText()) {
      case "open" -> true;
      case "closed" -> false;
      default -> throw new IllegalArgumentException("\"valve\" must be \"open\" or \"closed\"");
    };
  }
}
