package dev.labgate.interlock.internal.rules;

import dev.labgate.api.Command;
import dev.labgate.interlock.internal.bounds.MessageNumbers;
import dev.labgate.interlock.internal.bounds.Side;
import dev.labgate.interlock.internal.bounds.TitrationBound;
import dev.labgate.interlock.internal.devices.BenchState;
import dev.labgate.interlock.internal.devices.Findings;
import dev.labgate.interlock.internal.devices.Output;
import dev.labgate.interlock.internal.devices.Pump;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The reagent may be stronger than the file says, or the vessel smaller. The first doses toward
 * each side are kept small, and what they do bounds the rest.
 */
final class DoseStrength implements VetoRule, PeriodicRule {
  private static final String NAME = "unproved-strength";

  /** The first doses must fit at this many times their stated strength. */
  private static final double FIRST_FACTOR = 3;

  /** Doses that should move the pH by less say too little. */
  private static final double TELLING_PH = 0.15;

  /** The other rules allow for a pump that gives 30% too much, or for a weak buffer. */
  private static final double ALLOWED_GAIN = 1.5;

  /** More than this is something else that was added. */
  private static final double MOST_GAIN = 5;

  /** A run of doses toward one side, with nothing else acting. */
  private static final class Trial {
    final Side side;
    boolean measured;
    double fromPh = Double.NaN;
    double fromC;
    double fromMmol;

    /** What came from earlier bottles. */
    double earlierMmol;

    Trial(Side side) {
      this.side = side;
    }
  }

  private final BenchState bench;
  private final List<Trial> trials = Side.BOTH.stream().map(Trial::new).toList();

  private boolean wasDosing;

  DoseStrength(BenchState bench) {
    this.bench = bench;
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public void check(double seconds, Findings findings) {
    boolean dosing = bench.dosing();
    for (int i = 0; i < trials.size() && bench.titration.complete() && (dosing || wasDosing); i++) {
      follow(trials.get(i), findings);
    }
    if (wasDosing && !dosing) {
      // What moves the pH between doses is not their doing.
      trials.forEach(trial -> trial.fromPh = Double.NaN);
    }
    wasDosing = dosing;
  }

  @Override
  public void bottleChanged(Pump pump) {
    Trial trial = trials.get(Side.BOTH.indexOf(pump.side));
    trial.measured = false;
    trial.fromPh = Double.NaN;
    trial.earlierMmol = bench.mmol(pump.side, Pump::permittedMl);
  }

  private void follow(Trial trial, Findings findings) {
    Side side = trial.side;
    double pendingMmol = bench.mmol(side, Pump::pendingMl);
    if (pendingMmol == 0 && bench.ph.known() && !bench.contents.disturbed() && !trial.measured) {
      return;
    }
    if (!bench.ph.known() || bench.contents.disturbed() || (pendingMmol == 0 && trial.measured)) {
      trial.fromPh = Double.NaN;
      return;
    }
    double sentMmol = bench.mmol(side, Pump::permittedMl);
    // Where the process uses doses up they show nothing, and a wrong strength only changes the
    // rate.
    trial.measured |=
        bench.processMmolPerSecond(side.opposite()) > 0
            && sentMmol - trial.earlierMmol > FIRST_FACTOR * pendingMmol;
    // The probe that has moved least, so that one that is wrong tightens nothing.
    double ph = bench.ph.worst(side.opposite());
    if (Double.isNaN(trial.fromPh)
        || sentMmol == trial.fromMmol
        || side.beyond(trial.fromPh, bench.ph.worst(side))) {
      if (pendingMmol == bench.mmol(side, Pump::justDosedMl)
          && bench.mmol(side.opposite(), Pump::pendingMl) < pendingMmol / 10 + 1e-9) {
        trial.fromPh = bench.ph.worst(side);
        trial.fromC = bench.liquidC(side);
        trial.fromMmol = sentMmol - pendingMmol;
      }
      return;
    }
    TitrationBound.Curve curve = bench.titration.at(trial.fromC);
    double fromMmol = curve.baseMmol(trial.fromPh);
    double dosedMmol = sentMmol - trial.fromMmol;
    double shownMmol =
        side.sign * (bench.titration.at(bench.liquidC(side)).baseMmol(ph) - fromMmol);
    double tellingMmol =
        side.sign * (curve.baseMmol(trial.fromPh + side.sign * TELLING_PH) - fromMmol);
    double gain = Math.min(MOST_GAIN, shownMmol / dosedMmol);
    if (dosedMmol >= tellingMmol && gain > ALLOWED_GAIN && gain > 1.1 * bench.doseGain) {
      bench.doseGain = gain;
      findings.notice(
          NAME,
          bench.ph.quantity.key(),
          "doses move the pH "
              + MessageNumbers.number(Math.rint(10 * gain) / 10)
              + " times as far as the bench file says, and are limited to match. Check mol_per_l, volume_ml and the medium");
    }
    trial.measured |= pendingMmol < dosedMmol / 5 && shownMmol >= tellingMmol / 3;
  }

  @Override
  public @Nullable Objection check(Output output, Command command) {
    if (!(output instanceof Pump pump && command instanceof Command.Dose dose)
        || !bench.titration.complete()
        || pump.molar * pump.shareAtLimit == 0
        || Double.isInfinite(pump.side.limit(bench.ph.limits))
        || trials.get(Side.BOTH.indexOf(pump.side)).measured) {
      return null;
    }
    double pendingMl = bench.mmol(pump.side, Pump::pendingMl) / pump.molar;
    double mmol =
        new ReagentCapacity(bench, pump.side, pump.side.limit(bench.ph.limits))
                .mmolAtAnyTemperature()
            * bench.doseGain;
    // Nothing is gained by refusing the smallest dose, with which the strength is found.
    double roomMl =
        Math.max(mmol / (FIRST_FACTOR * pump.molar * pump.shareAtLimit), 1.2 * pump.smallestMl)
            - pendingMl;
    return dose.ml() <= roomMl
        ? null
        : new Objection(
            "no dose has yet shown how strong "
                + pump.name
                + " is; at "
                + MessageNumbers.number(FIRST_FACTOR)
                + " times the stated strength there is room for "
                + MessageNumbers.ml(Math.max(0, roomMl)),
            Math.floor(roomMl * 100) / 100);
  }
}
