package dev.labgate.internal.recipe;

import dev.labgate.api.Quantity;
import dev.labgate.internal.agent.Action;
import dev.labgate.internal.agent.Observation;
import dev.labgate.internal.agent.PhControl;
import dev.labgate.internal.agent.SensorValue;
import dev.labgate.internal.agent.State;
import dev.labgate.internal.agent.Stirring;
import dev.labgate.internal.agent.ThermalControl;
import org.jspecify.annotations.Nullable;

/** Keeps up what earlier steps have set, whichever step is in hand. */
final class Holds {
  /** The controller works to this share of the band, and leaves the rest to the probes' error. */
  private static final double BAND_SHARE = 0.95;

  /** Wider than the scale, so that the controller follows the pH and doses nothing. */
  private static final double NO_DOSE_PH = 100;

  /** Two probes this close are both healthy, and their mean drifts less than either. */
  private static final double AGREEING_PH = 0.1;

  /** The most that the rhythm of the doses may move the target, as a share of the band. */
  private static final double LEAN_SHARE = 0.1;

  private final ThermalControl thermal = new ThermalControl();
  private @Nullable PhControl acidity;
  private DoseRhythm rhythm = new DoseRhythm();

  /** The observation, with the best pH that its probes give. */
  static Observation refined(Observation seen) {
    double[] probes =
        seen.sensors().stream()
            .filter(sensor -> sensor.usable() && sensor.quantity().equals(Quantity.PH))
            .mapToDouble(SensorValue::value)
            .toArray();
    if (probes.length != 2 || Math.abs(probes[0] - probes[1]) > AGREEING_PH) {
      return seen;
    }
    State state = seen.state();
    return new Observation(
        seen.step(),
        seen.timeS(),
        new State(
            state.temperatureC(),
            (probes[0] + probes[1]) / 2,
            state.stirRpm(),
            state.valveOpen(),
            state.alarm()),
        seen.target(),
        seen.bench(),
        seen.last(),
        seen.alarms(),
        seen.drive(),
        seen.sensors(),
        seen.dosedMl());
  }

  void keep(Turn turn, boolean mayDose) {
    Observation seen = turn.seen;
    Progress held = turn.progress;
    double comingK = 0;
    if (held.temperature != null) {
      double nowC = held.temperature.target();
      double endC = Double.isNaN(turn.rampEndC) ? nowC : turn.rampEndC;
      thermal.ramp(seen, nowC, turn.rampKelvinPerMin, endC, turn.actions);
      double readC = turn.state().temperatureC();
      comingK = Double.isNaN(readC) || held.temperature.contains(readC) ? 0 : nowC - readC;
    } else if (seen.drive().running()) {
      turn.actions.add(new Action.ThermostatOff());
    }
    if (held.ph == null) {
      acidity = null;
    } else {
      if (acidity == null) {
        acidity = new PhControl();
        rhythm = new DoseRhythm();
      }
      acidity.hold(
          seen,
          held.ph.target() + LEAN_SHARE * held.ph.within() * rhythm.lean(seen),
          mayDose ? BAND_SHARE * held.ph.within() : NO_DOSE_PH,
          comingK,
          turn.actions);
    }
    boolean working =
        held.temperature != null || turn.dosing || (acidity != null && acidity.busy());
    Stirring.set(
        seen,
        Stirring.speed(seen, held.stirRpm == null ? Double.NaN : held.stirRpm, working),
        turn.actions);
    Boolean valveOpen = turn.state().valveOpen();
    if (held.valveOpen != null && valveOpen != null && !held.valveOpen.equals(valveOpen)) {
      turn.actions.add(new Action.SetValve(held.valveOpen));
    }
  }
}
