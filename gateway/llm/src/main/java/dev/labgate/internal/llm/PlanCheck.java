package dev.labgate.internal.llm;

import dev.labgate.api.Quantity;
import dev.labgate.api.bench.Limits;
import dev.labgate.internal.agent.Briefing;
import dev.labgate.internal.agent.Goal;
import dev.labgate.internal.agent.LlmExchange.Leg;
import dev.labgate.internal.agent.Observation;
import dev.labgate.internal.agent.Target;
import dev.labgate.internal.files.Durations;
import dev.labgate.internal.files.Numbers;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Whether a plan fits the bench and the task, before any of it is tried. */
final class PlanCheck {
  /** A model may round the target, but must leave the controller most of the band. */
  private static final double SHARE_OF_BAND = 0.25;

  private PlanCheck() {}

  static Optional<String> objection(List<Leg> plan, Observation seen, @Nullable Goal goal) {
    return plan.stream()
        .flatMap(leg -> objection(leg.target(), seen).stream())
        .findFirst()
        .or(() -> goal == null ? endsElsewhere(plan, seen) : tooLong(plan, goal));
  }

  /**
   * For a goal, a new plan may add to what is left of the old, and drop nothing: that is another
   * goal.
   */
  static Optional<String> objection(
      List<Leg> plan, List<Leg> rest, Observation seen, @Nullable Goal goal) {
    Iterator<Leg> planned = plan.iterator();
    for (Leg owed : goal == null ? List.<Leg>of() : rest) {
      boolean kept = false;
      while (!kept && planned.hasNext()) {
        kept = planned.next().equals(owed);
      }
      if (!kept) {
        return Optional.of("it leaves out " + owed);
      }
    }
    return objection(plan, seen, goal);
  }

  private static Optional<String> objection(Target target, Observation seen) {
    Briefing bench = seen.bench();
    if (target.valveOpen() != null && bench.valves().isEmpty()) {
      return Optional.of("this bench has no valve");
    } else if (target.ph() < 0 || target.ph() > 14 || target.stirRpm() < 0) {
      return Optional.of(target + " is not possible");
    } else if (target.temperatureC() < bench.vessel().solvent().freezesC()
        || target.temperatureC() > bench.vessel().solvent().boilsC()) {
      return Optional.of(
          "the solvent would freeze or boil at " + Numbers.plain(target.temperatureC()) + " °C");
    } else if (!Double.isNaN(target.temperatureC()) && target.stirRpm() < bench.minStirRpm()) {
      return Optional.of(
          "a temperature cannot be held at under " + Numbers.plain(bench.minStirRpm()) + " rpm");
    }
    return target.values().quantities().stream()
        .map(each -> outside(each, target.value(each), bench.canMove(each), bench))
        .flatMap(Optional::stream)
        .findFirst();
  }

  private static Optional<String> outside(
      Quantity quantity, double value, boolean movable, Briefing bench) {
    Limits limits = bench.limits(quantity);
    if (Double.isNaN(value) || (movable && limits.contains(value))) {
      return Optional.empty();
    } else if (!movable) {
      return Optional.of("this bench cannot change " + quantity.key());
    }
    return Optional.of(
        quantity.key()
            + " "
            + value
            + " is outside the envelope, whose "
            + (value < limits.min()
                ? "min is " + Numbers.plain(limits.min())
                : "max is " + Numbers.plain(limits.max())));
  }

  private static Optional<String> endsElsewhere(List<Leg> plan, Observation seen) {
    Target asked = seen.target();
    Target last = plan.isEmpty() ? Target.NONE : plan.get(plan.size() - 1).target();
    boolean same =
        asked.values().quantities().stream()
                .allMatch(
                    each ->
                        near(
                            asked.value(each),
                            last.value(each),
                            each.equals(Quantity.STIR)
                                ? seen.bench().resolutionRpm()
                                : asked.band(each)))
            && (asked.valveOpen() == null || asked.valveOpen().equals(last.valveOpen()));
    return same ? Optional.empty() : Optional.of("it does not end at the target, " + asked);
  }

  private static boolean near(double asked, double planned, double band) {
    return Double.isNaN(asked) || Math.abs(planned - asked) <= SHARE_OF_BAND * band;
  }

  private static Optional<String> tooLong(List<Leg> plan, Goal goal) {
    double holdS = plan.stream().mapToDouble(Leg::holdS).sum();
    return holdS < goal.maxTimeS()
        ? Optional.empty()
        : Optional.of(
            "its holds alone take "
                + Durations.describe(holdS)
                + ", and --max-time is "
                + Durations.describe(goal.maxTimeS()));
  }
}
