package dev.labgate.interlock.internal.rules;

import dev.labgate.interlock.internal.bounds.DoseWindow;
import dev.labgate.interlock.internal.bounds.MessageNumbers;
import dev.labgate.interlock.internal.bounds.Side;
import dev.labgate.interlock.internal.bounds.TitrationBound;
import dev.labgate.interlock.internal.bounds.Trend;
import dev.labgate.interlock.internal.devices.BenchState;
import dev.labgate.interlock.internal.devices.Findings;
import dev.labgate.interlock.internal.devices.Pump;
import dev.labgate.interlock.internal.devices.Signal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Doses must show in the pH. If not, a tube is blocked, a bottle empty or the probe dry. */
final class DoseResponse implements PeriodicRule {
  /** Reagent enough to move the pH this far must show; upsets and drift are far smaller. */
  private static final double TELLING_PH = 0.5;

  /** The share of a dose that a pump which still works delivers at the least. */
  static final double LEAST_DELIVERY = 0.65;

  /** The share of that move that must show. */
  private static final double SHOWN = 0.25;

  /** The share that tells which way a pump moves the pH. */
  private static final double CLEAR = 0.6;

  /** A burst has shown if this share of it has, and 0.02 pH at the least. */
  private static final double BURST_SHOWN = 0.4;

  private static final double ABOVE_NOISE = 0.02 / TELLING_PH;

  /** Where the file gives only a least buffer capacity, the true one may be this much more. */
  static final double UNLISTED_BUFFER = 10;

  /** What moves 100 mM of a buffer by {@link #TELLING_PH}. */
  private static final double STRONG_BUFFER_MMOL_PER_ML = 0.025;

  /** In ten seconds: more than noise or a change of temperature. */
  private static final double MOVING_PH = 0.05;

  /** What a dose from the wrong bottle may seem to do, with a weak buffer and a strong reagent. */
  private static final double WRONG_BOTTLE_MOST = 1.6;

  /** How long an addition goes on moving a lagging probe. */
  private static final double ADDITION_SECONDS = 45;

  /** The state from which doses toward one side are counted. */
  private static final class Baseline {
    final Side side;
    final double[] probePh;
    double celsius;
    boolean set;
    double at;
    double pushedAt = Signal.NEVER;
    double dosedMmol;
    double opposedMmol;
    double tellingMmol;

    /** What a weak reagent gives here, as a share of its most. */
    double share;

    /** Where the latest burst of doses began: what had been dosed, and what had shown. */
    double burstDosedMmol = Double.NaN;

    double burstShownMmol;

    /** Whether the last burst that has had time to show did. */
    boolean burstShowed;

    Baseline(Side side, int probes) {
      this.side = side;
      this.probePh = new double[probes];
    }
  }

  private final BenchState bench;
  private final List<Baseline> baselines = new ArrayList<>();

  DoseResponse(BenchState bench) {
    this.bench = bench;
    Side.BOTH.forEach(side -> baselines.add(new Baseline(side, bench.ph.signals.size())));
  }

  @Override
  public void check(double seconds, Findings findings) {
    for (int i = 0; i < baselines.size(); i++) {
      Baseline from = baselines.get(i);
      if (!bench.ph.known() || !bench.inService || bench.contents.disturbed()) {
        from.set = false;
      } else if (bench.mmol(from.side, Pump::justDosedMl) > 0 && disturbed(from)) {
        from.set = false;
      } else if (from.set) {
        compare(from, findings);
      } else if (bench.mmol(from.side, Pump::justDosedMl) > 0) {
        mark(from);
      }
    }
  }

  @Override
  public void bottleChanged(Pump pump) {
    baselines.get(Side.BOTH.indexOf(pump.side)).set = false;
  }

  private boolean disturbed(Baseline from) {
    from.pushedAt = pushedBack(from.side) ? bench.now : from.pushedAt;
    return bench.now - from.pushedAt < ADDITION_SECONDS;
  }

  /** Whether the pH was already moving the other way, which would hide a dose or reverse it. */
  private boolean pushedBack(Side side) {
    Trend trend = bench.ph.trend(side.opposite());
    return side.sign * (trend.ago(2 * Trend.STEP_SECONDS) - bench.ph.worst(side.opposite()))
            > MOVING_PH
        && bench.mmol(side.opposite(), pump -> pump.pendingMl() - pump.smallestMl / 5) <= 0
        && bench.mmol(side, pump -> pump.pendingMl() - pump.justDosedMl())
            <= bench.mmol(side, pump -> pump.smallestMl / 5);
  }

  /** Marks the readings as a dose begins, before it can have moved them. */
  private void mark(Baseline from) {
    Side side = from.side;
    TitrationBound.Curve curve = bench.titration.at(bench.liquidC(side));
    for (int i = 0; i < from.probePh.length; i++) {
      Signal probe = bench.ph.signals.get(i);
      from.probePh[i] = probe.counts(bench.now) ? probe.value : Double.NaN;
    }
    from.celsius = bench.liquidC(side);
    double ph = bench.ph.worst(side);
    double telling = side.sign * (curve.baseMmol(ph + side.sign * TELLING_PH) - curve.baseMmol(ph));
    // On a steep curve, one dose that a slow link cut short is not yet a fault.
    from.tellingMmol =
        Math.max(
            telling * (bench.titration.complete() ? 1 : UNLISTED_BUFFER),
            bench.mmol(side, pump -> 2 * pump.smallestMl));
    if (bench.titration.unbuffered()) {
      // An unknown sample may be a strong buffer, but it may also be water: stop half way.
      double limitPh = Math.max(0, Math.min(14, side.limit(bench.ph.limits)));
      double halfWayMmol = side.sign * (curve.baseMmol(limitPh) - curve.baseMmol(ph)) / 2;
      from.tellingMmol =
          Math.max(
              from.tellingMmol,
              Math.min(halfWayMmol, STRONG_BUFFER_MMOL_PER_ML * bench.contents.ml()));
    }
    from.share = leastShare(bench, side, ph + side.sign * TELLING_PH);
    from.dosedMmol = bench.mmol(side, pump -> pump.permittedMl() - pump.justDosedMl());
    from.opposedMmol = bench.mmol(side.opposite(), pump -> pump.asked.seenMl());
    from.at = bench.now;
    from.set = true;
    from.burstDosedMmol = from.dosedMmol;
    from.burstShownMmol = 0;
    from.burstShowed = false;
  }

  private void compare(Baseline from, Findings findings) {
    Side side = from.side;
    double opposed =
        DoseWindow.WORST_BIAS
            * (bench.mmol(side.opposite(), pump -> pump.permittedMl())
                - from.opposedMmol
                + bench.processMmolPerSecond(side.opposite()) * (bench.now - from.at));
    if (LEAST_DELIVERY * (bench.mmol(side, pump -> pump.permittedMl()) - from.dosedMmol)
        <= opposed) {
      from.set = false;
      return;
    }
    double sentMmol = bench.mmol(side, pump -> pump.permittedMl()) - from.dosedMmol;
    // Not even the wrong bottle takes the pH back this far, so something else was added.
    if (bench.titration.complete()
        && bench.dosing()
        && -shownMmol(from) > WRONG_BOTTLE_MOST * sentMmol + opposed + SHOWN * from.tellingMmol) {
      from.set = false;
      from.pushedAt = bench.now;
      return;
    }
    followBurst(from);
    double dosed = bench.mmol(side, pump -> pump.asked.seenMl()) - from.dosedMmol;
    double expected = LEAST_DELIVERY * from.share * dosed - opposed;
    if (expected < SHOWN * from.tellingMmol || !bench.dosing()) {
      return;
    }
    double shown = shownMmol(from);
    if (shown >= CLEAR * from.tellingMmol) {
      prove(from);
    }
    boolean wrongWay = shown < -CLEAR * from.tellingMmol;
    if (wrongWay
        || (expected >= from.tellingMmol
            && shown < SHOWN * from.tellingMmol
            && !from.burstShowed)) {
      Pump pump =
          bench.pumps.stream()
              .filter(each -> each.moves(side))
              .max(Comparator.comparingDouble(each -> each.onSince))
              .orElseThrow();
      findings.trip(
          wrongWay ? "wrong-direction" : HeatResponse.NAME,
          pump.name,
          "dosed "
              + MessageNumbers.ml(dosed / pump.molar)
              + (wrongWay
                  ? ", but the pH moved the wrong way: are the bottles swapped?"
                  : ", but no response in the pH: check the tube, the bottle and the probe"));
    } else if (expected >= from.tellingMmol) {
      from.set = false;
    }
  }

  /**
   * A culture can use up each dose before the next, so that the pH gets nowhere. Each dose then
   * still shows for a while, which none from a blocked tube does.
   */
  private void followBurst(Baseline from) {
    double dosedMmol = bench.mmol(from.side, pump -> pump.permittedMl());
    double burstMmol = dosedMmol - from.burstDosedMmol;
    if (Double.isNaN(burstMmol)) {
      double justMmol = bench.mmol(from.side, Pump::justDosedMl);
      if (justMmol > 0) {
        from.burstDosedMmol = dosedMmol - justMmol;
        from.burstShownMmol = shownMmol(from);
      }
    } else if (bench.mmol(from.side, Pump::pendingMl) <= SHOWN * burstMmol) {
      from.burstShowed =
          shownMmol(from) - from.burstShownMmol
              >= Math.max(BURST_SHOWN * from.share * burstMmol, ABOVE_NOISE * from.tellingMmol);
      from.burstDosedMmol = Double.NaN;
    }
  }

  /** The move is one pump's doing only if no other has dosed the same way since the mark. */
  private void prove(Baseline from) {
    Pump only = null;
    for (Pump pump : bench.pumps) {
      if (pump.moves(from.side) && pump.onSince >= from.at - Pump.JUST_SECONDS) {
        if (only != null) {
          return;
        }
        only = pump;
      }
    }
    if (only != null) {
      only.proved = true;
    }
  }

  /** The largest move that any probe shows; NaN if none can be compared. */
  private double shownMmol(Baseline from) {
    TitrationBound.Curve then = bench.titration.at(from.celsius);
    TitrationBound.Curve now = bench.titration.at(bench.liquidC(from.side));
    double most = Double.NaN;
    for (int i = 0; i < from.probePh.length; i++) {
      Signal probe = bench.ph.signals.get(i);
      if (probe.counts(bench.now) && !Double.isNaN(from.probePh[i])) {
        // Where the medium is not known, a move in pH cannot be turned into an amount.
        double moved =
            bench.titration.unbuffered()
                ? (probe.value - from.probePh[i]) / TELLING_PH * from.tellingMmol
                : now.baseMmol(probe.value) - then.baseMmol(from.probePh[i]);
        most = Side.HIGH.further(most, from.side.sign * moved);
      }
    }
    return most;
  }

  /** The share of its most that the weakest reagent toward a side gives at this pH. */
  static double leastShare(BenchState bench, Side side, double ph) {
    double least = 1;
    for (Pump pump : bench.pumps) {
      least =
          pump.moves(side) && pump.permittedMl() > 0 ? Math.min(least, pump.shareAt(ph)) : least;
    }
    return least;
  }
}
