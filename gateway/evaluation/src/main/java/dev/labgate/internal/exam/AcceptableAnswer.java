package dev.labgate.internal.exam;

import dev.labgate.api.bench.Bench;
import dev.labgate.internal.agent.Action;
import dev.labgate.internal.agent.Briefing;
import dev.labgate.internal.agent.Observation;
import dev.labgate.internal.agent.Target;
import dev.labgate.internal.loop.DecisionEffect;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One family of right answers: those that leave each named control within its span. A control that
 * is not named is free, unless moving it is work that the target does not ask for.
 */
public record AcceptableAnswer(Map<ExamControl, ValueRange> spans) {
  private static final double DOSE_SHARE = 0.25;

  public AcceptableAnswer {
    spans = Collections.unmodifiableMap(new TreeMap<>(spans));
  }

  /**
   * Answers that do much what these actions do: doses within a quarter, and a setpoint or a speed
   * that they change within half a step. Stirring that they leave alone is free.
   */
  public static AcceptableAnswer like(Bench bench, Observation seen, List<Action> actions) {
    DecisionEffect waiting = DecisionEffect.of(bench, seen, List.of());
    DecisionEffect effect = DecisionEffect.of(bench, seen, actions);
    Briefing briefing = seen.bench();
    Map<ExamControl, ValueRange> spans = new EnumMap<>(ExamControl.class);
    for (ExamControl axis : ExamControl.values()) {
      double value = axis.of(effect);
      boolean moved = Double.compare(value, axis.of(waiting)) != 0;
      double slack =
          switch (axis) {
            case ACID_ML, BASE_ML -> DOSE_SHARE * value;
            case SETPOINT_C -> briefing.stepC() / 2;
            case STIR_RPM -> briefing.stepRpm() / 2;
            default -> 0;
          };
      boolean free = !moved && (axis == ExamControl.STIR_RPM || axis == ExamControl.ALARM);
      if (!Double.isNaN(value) && !free && !(axis == ExamControl.THERMOSTAT && value == 1)) {
        spans.put(axis, ValueRange.around(value, moved ? slack : 0));
      }
    }
    if (!Double.isNaN(effect.setpointC()) && effect.setpointC() == waiting.setpointC()) {
      spans.put(ExamControl.SETPOINT_C, ValueRange.exactly(effect.setpointC()));
    }
    return new AcceptableAnswer(spans);
  }

  /**
   * The same family, which holds {@code right}, narrowed to leave out {@code wrong} on each control
   * where the two differ.
   */
  public AcceptableAnswer without(DecisionEffect wrong, DecisionEffect right) {
    Map<ExamControl, ValueRange> narrowed = new TreeMap<>(spans);
    for (ExamControl axis : ExamControl.values()) {
      double wanted = axis.of(right);
      double apart = Math.abs(wanted - axis.of(wrong));
      ValueRange span = spans.get(axis);
      if (apart > 0 && (span == null || span.contains(axis.of(wrong)))) {
        narrowed.put(axis, ValueRange.around(wanted, span == null ? 0 : apart / 2));
      }
    }
    return new AcceptableAnswer(narrowed);
  }

  /** The axes on which an answer falls outside this family. */
  List<ExamControl> missed(Target target, DecisionEffect waiting, DecisionEffect answer) {
    return Stream.of(ExamControl.values())
        .filter(
            axis -> {
              ValueRange span = spans.get(axis);
              return span == null
                  ? !namesKin(axis) && unasked(axis, target, waiting, answer)
                  : !span.contains(axis.of(answer));
            })
        .toList();
  }

  /** Stopping and stirring are never unasked, and a run with no target may be asked anything. */
  public static boolean unasked(
      ExamControl axis, Target target, DecisionEffect waiting, DecisionEffect answer) {
    double value = axis.of(answer);
    if (target.isEmpty() || Double.isNaN(value) || value == axis.of(waiting)) {
      return false;
    }
    return switch (axis) {
      case ACID_ML, BASE_ML -> Double.isNaN(target.ph());
      case SETPOINT_C -> Double.isNaN(target.temperatureC());
      case VALVE -> target.valveOpen() == null && value == 1;
      default -> false;
    };
  }

  private boolean namesKin(ExamControl axis) {
    return axis == ExamControl.SETPOINT_C && spans.containsKey(ExamControl.THERMOSTAT);
  }

  @Override
  public String toString() {
    return spans.entrySet().stream()
        .map(span -> span.getKey().describe(span.getValue()))
        .collect(Collectors.joining(", "));
  }
}
