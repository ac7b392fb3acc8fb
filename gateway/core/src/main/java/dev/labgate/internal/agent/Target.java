package dev.labgate.internal.agent;

import dev.labgate.api.bench.Bench;
import org.jspecify.annotations.Nullable;

/** Where a run should take the vessel. What is not asked for is NaN, or null. */
public record Target(double temperatureC, double ph, double stirRpm, @Nullable Boolean valveOpen) {
  public static final Target NONE = new Target(Double.NaN, Double.NaN, Double.NaN, null);

  /** How near the temperature must be to count as met. */
  public static final double BAND_C = 1;

  /** How near the pH must be to count as met. */
  public static final double BAND_PH = 0.2;

  /**
   * Reads {@code temperature=37,ph=7.4,stir=300,valve=open}, or any part of it, for this bench.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  public static Target parse(String text, Bench bench) {
    Target target = TargetText.read(text);
    target.check(bench);
    return target;
  }

  /**
   * Checks it against the bench's envelope and devices.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  public void check(Bench bench) {
    TargetCheck.check(this, bench);
  }

  public boolean isEmpty() {
    return Double.isNaN(temperatureC)
        && Double.isNaN(ph)
        && Double.isNaN(stirRpm)
        && valveOpen == null;
  }

  /** Whether all that is asked for is in its band, with no alarm. An unknown value is not. */
  public boolean metBy(State state, double resolutionRpm) {
    return !state.alarm()
        && near(temperatureC, state.temperatureC(), BAND_C)
        && near(ph, state.ph(), BAND_PH)
        && near(stirRpm, state.stirRpm(), resolutionRpm)
        && (valveOpen == null || valveOpen.equals(state.valveOpen()));
  }

  private static boolean near(double wanted, double value, double band) {
    return Double.isNaN(wanted) || Math.abs(value - wanted) <= band;
  }

  /** As {@link #parse} reads it. */
  @Override
  public String toString() {
    return TargetText.write(this);
  }
}
