package dev.labgate.interlock.internal.assess;

import dev.labgate.api.Quantity;
import dev.labgate.api.bench.Limits;
import dev.labgate.api.bench.Setting;
import dev.labgate.interlock.internal.bounds.Side;
import dev.labgate.interlock.internal.bounds.TitrationBound;
import dev.labgate.interlock.internal.devices.BenchState;
import dev.labgate.interlock.internal.devices.Output;
import dev.labgate.interlock.internal.devices.Thermostat;
import dev.labgate.interlock.internal.rules.OneProbe;
import dev.labgate.interlock.internal.rules.SetpointHeadroom;
import java.util.LinkedHashMap;
import java.util.Map;

/** How far permitted commands can take a fresh vessel at best. A target beyond it is never met. */
final class AttainableRange {
  private static final double STEP_PH = 0.01;

  /** Of what a stuck pump would add to a dose. Less than all, since the vessel may hold more. */
  private static final double STUCK_SHARE = 0.5;

  private AttainableRange() {}

  static Map<Quantity, Limits> of(BenchState bench) {
    Map<Quantity, Limits> all = new LinkedHashMap<>();
    Thermostat thermostat = bench.thermostat;
    if (thermostat != null) {
      all.put(
          Quantity.TEMPERATURE,
          Limits.of(celsius(bench, thermostat, Side.LOW), celsius(bench, thermostat, Side.HIGH)));
    }
    all.put(Quantity.PH, Limits.of(ph(bench, Side.LOW), ph(bench, Side.HIGH)));
    if (bench.stirrer != null) {
      all.put(Quantity.STIR, setpoints(bench, bench.stirrer));
    }
    bench.regulators.forEach(output -> all.put(output.measured.quantity, setpoints(bench, output)));
    return all;
  }

  private static double celsius(BenchState bench, Thermostat thermostat, Side side) {
    double guardedC = side.guarded(bench.temperature.limits, bench.guardC);
    double settlesC = bench.heat.settlesAtWorst(side, side.limit(thermostat.limits));
    return side.further(side.beyond(guardedC, settlesC) ? settlesC : guardedC, bench.roomC);
  }

  /** The doses end where the smallest no longer fits with its pump stuck on. */
  private static double ph(BenchState bench, Side side) {
    double boundPh = side.guarded(bench.ph.limits, bench.file.number(Setting.GUARD_PH));
    double stuckMmol =
        bench.pumps.stream()
            .filter(pump -> pump.moves(side))
            .mapToDouble(
                pump ->
                    (pump.window.worstMl(pump.smallestMl) - pump.smallestMl)
                        * pump.molar
                        * pump.shareAtLimit)
            .min()
            .orElse(Double.NaN);
    if (Double.isNaN(stuckMmol) || bench.processMmolPerSecond(side) > 0) {
      return side.limit(bench.ph.limits);
    }
    double startPh = OneProbe.startPh(bench);
    double ph = boundPh;
    if (bench.titration.complete() && boundPh > 0 && boundPh < 14) {
      TitrationBound.Curve curve = bench.titration.at(bench.roomC);
      while (side.beyond(ph, startPh)
          && side.sign * (curve.baseMmol(boundPh) - curve.baseMmol(ph)) < STUCK_SHARE * stuckMmol) {
        ph -= side.sign * STEP_PH;
      }
    }
    return side.beyond(startPh, ph) ? startPh : ph;
  }

  private static Limits setpoints(BenchState bench, Output output) {
    return Limits.of(
        Double.NEGATIVE_INFINITY, Math.max(0, SetpointHeadroom.highest(bench, output)));
  }
}
