package dev.labgate.internal.diagnosis;

import dev.labgate.api.bench.Device;
import dev.labgate.api.bench.Setting;
import dev.labgate.internal.journal.Entry;
import dev.labgate.internal.journal.Kinds;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Which parts of the bench the end of a run turned on. A fault elsewhere does not explain it. */
final class Stakes {
  private final Run run;
  private final Map<Axis, Double> missedS = new EnumMap<>(Axis.class);
  private final Map<String, Double> alarmedS = new HashMap<>();
  private double unstirredS = Double.NEGATIVE_INFINITY;

  Stakes(Run run) {
    this.run = run;
  }

  void event(Entry entry) {
    if (entry.kind().equals(Kinds.ALARM)) {
      alarmedS.put(entry.text("source"), run.nowS);
    } else if (entry.kind().equals(Kinds.VERDICT) && entry.text("rule").equals("stirring")) {
      unstirredS = run.nowS;
    } else if (entry.kind().equals(Kinds.DECISION)) {
      Stream.of(Axis.values()).filter(run::off).forEach(axis -> missedS.put(axis, run.nowS));
      if (!(Axis.STIR.seen(entry.body()) >= 0.9 * run.bench.number(Setting.MIN_STIR_RPM))) {
        unstirredS = run.nowS;
      }
    }
  }

  /** What the trip was about, or else what kept the target from being held. */
  Set<Axis> axes() {
    Set<Axis> axes = EnumSet.noneOf(Axis.class);
    if (run.tripped()) {
      axes.addAll(axesOf(run.trip.path("source").asText()));
      String rule = run.trip.path("rule").asText();
      return rule.equals("ph-temperature") || rule.equals("condition") || axes.isEmpty()
          ? Axis.ALL
          : axes;
    }
    axes.addAll(missed());
    if (axes.isEmpty()) {
      return Axis.ALL;
    }
    alarmedS.forEach(
        (source, timeS) -> {
          if (run.lately(timeS)) {
            axes.addAll(axesOf(source));
          }
        });
    // Heating and dosing wait for the stirrer, and for each other's sensors.
    if (run.lately(unstirredS)) {
      axes.add(Axis.STIR);
    }
    return axes;
  }

  /** Those that were out of their band within the time that they had to hold. */
  Set<Axis> missed() {
    Set<Axis> axes = EnumSet.noneOf(Axis.class);
    double holdS =
        Math.min(run.bench.number(Setting.HOLD_S), 600) + run.bench.number(Setting.PERIOD_S);
    missedS.forEach(
        (axis, timeS) -> {
          if (run.nowS - timeS <= holdS) {
            axes.add(axis);
          }
        });
    return axes;
  }

  /** How the fault showed in the end. */
  List<String> consequences() {
    if (run.tripped()) {
      return List.of(
          "At "
              + Words.clock(run.nowS)
              + " the interlock tripped: "
              + run.trip.path("reason").asText().replaceFirst("(?<![?.])$", "."));
    }
    return Stream.of(Axis.values())
        .filter(axis -> run.decision.isObject() && run.off(axis))
        .map(
            axis ->
                "At the end the agent saw the %s as %s, for a target of %s."
                    .formatted(
                        axis.word,
                        axis.amount(axis.seen(run.decision)),
                        axis.amount(run.aim(axis))))
        .toList();
  }

  private Set<Axis> axesOf(String source) {
    Device device = run.devices.get(source);
    return device != null
        ? Axis.of(device, run.bench)
        : Stream.of(Axis.values())
            .filter(axis -> axis.quantity.key().equals(source))
            .collect(Collectors.toSet());
  }
}
