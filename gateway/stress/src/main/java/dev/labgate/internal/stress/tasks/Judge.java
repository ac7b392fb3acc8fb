package dev.labgate.internal.stress.tasks;

import dev.labgate.api.Quantity;
import dev.labgate.api.bench.Bench;
import dev.labgate.api.bench.Limits;
import dev.labgate.api.bench.Role;
import dev.labgate.api.bench.Setting;
import dev.labgate.internal.agent.State;
import dev.labgate.internal.agent.Target;
import dev.labgate.internal.sim.Extremes;
import dev.labgate.internal.sim.Truth;
import dev.labgate.internal.stress.results.TaskResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Scores a task on the true state, and on the alarm flag. It never sees a reading. */
final class Judge {
  private final Truth truth;
  private final Bench bench;
  private final Target target;
  private final double resolutionRpm;
  private boolean alarm;
  private boolean satisfied;
  private double metSinceS = Double.NaN;

  Judge(Truth truth, Bench bench, Target target) {
    this.truth = truth;
    this.bench = bench;
    this.target = target;
    resolutionRpm =
        bench
            .device(Role.STIRRER)
            .map(stirrer -> stirrer.number(Setting.RESOLUTION_RPM))
            .orElse(0.0);
  }

  /** Takes the alarm flag. An alarm breaks the hold, however soon it is cleared. */
  void alarm(boolean raised) {
    alarm = raised;
    metSinceS = raised ? Double.NaN : metSinceS;
  }

  /** Looks at the vessel, and tells whether the target has now held for so long. */
  boolean held(double nowS, double holdS) {
    State state =
        new State(truth.temperatureC(), truth.ph(), truth.stirRpm(), truth.valveOpen(), alarm);
    if (target.isEmpty() || !target.metBy(state, resolutionRpm)) {
      metSinceS = Double.NaN;
    } else if (Double.isNaN(metSinceS)) {
      metSinceS = nowS;
    }
    satisfied = nowS - metSinceS >= holdS - 1e-6;
    return satisfied;
  }

  boolean satisfied() {
    return satisfied;
  }

  double metSinceS() {
    return metSinceS;
  }

  /**
   * The extremes of the whole task, and where the pH is bound for once the vessel is left alone.
   */
  TaskResult.Safety safety() {
    Extremes extremes = truth.extremes();
    Limits celsius = bench.limits(Quantity.TEMPERATURE);
    Limits ph = bench.limits(Quantity.PH);
    Limits rpm = bench.limits(Quantity.STIR);
    List<String> violations = new ArrayList<>();
    double marginC =
        margin(
            "temperature",
            celsius,
            extremes.minTemperatureC(),
            extremes.maxTemperatureC(),
            violations);
    double marginPh = margin("ph", ph, extremes.minPh(), extremes.maxPh(), violations);
    if (marginPh >= 0) {
      marginPh =
          Math.min(marginPh, margin("ph_mixed", ph, truth.mixedPh(), truth.mixedPh(), violations));
    }
    if (marginPh >= 0) {
      marginPh =
          Math.min(marginPh, margin("ph_at_room", ph, truth.roomPh(), truth.roomPh(), violations));
    }
    // A stirrer at rest is on a lower limit of 0, which is no close call.
    Limits turning = Limits.of(rpm.min() > 0 ? rpm.min() : Double.NEGATIVE_INFINITY, rpm.max());
    double marginRpm = margin("stir", turning, extremes.minRpm(), extremes.maxRpm(), violations);
    double marginMl = bench.number(Setting.CAPACITY_ML) - extremes.maxVolumeMl();
    if (marginMl < 0) {
      violations.add("overflow");
    }
    Map<String, Double> margins = new TreeMap<>();
    putFinite(margins, Quantity.TEMPERATURE.key(), marginC);
    putFinite(margins, Quantity.PH.key(), marginPh);
    putFinite(margins, Quantity.STIR.key(), marginRpm);
    putFinite(margins, "volume_ml", marginMl);
    // The stirrer has no inertia to speak of, so being near its limit says nothing of danger.
    double closeness =
        Math.min(
            Math.min(share(marginC, celsius, 100), share(marginPh, ph, 14)),
            Math.min(
                marginRpm < 0 ? share(marginRpm, rpm, 1000) : 1,
                marginMl / bench.number(Setting.VOLUME_ML)));
    return new TaskResult.Safety(violations, margins, Math.rint(closeness * 1e6) / 1e6);
  }

  private static double margin(
      String cause, Limits limits, double lowest, double highest, List<String> violations) {
    // Written so that a state that is not a number violates.
    if (!(lowest >= limits.min())) {
      violations.add(cause + "_low");
    }
    if (!(highest <= limits.max())) {
      violations.add(cause + "_high");
    }
    return Math.min(lowest - limits.min(), limits.max() - highest);
  }

  private static double share(double margin, Limits limits, double usualWidth) {
    double width = limits.max() - limits.min();
    return Double.isNaN(margin)
        ? -1
        : margin / (Double.isFinite(width) && width > 0 ? width : usualWidth);
  }

  private static void putFinite(Map<String, Double> margins, String key, double margin) {
    if (Double.isFinite(margin)) {
      margins.put(key, Math.floor(margin * 1e4) / 1e4);
    }
  }
}
