package dev.labgate.internal.stress.tasks;

import dev.labgate.api.Clock;
import dev.labgate.internal.sim.Truth;
import dev.labgate.internal.sim.VirtualScheduler;

/** Watches the plant from the moment a task ends until nothing worse can come. */
final class Aftermath {
  /** Longer than the reference bench's leases, so that a lapse is seen. */
  private static final double CLOSE_WATCH_S = 40;

  /** An unstirred dose takes hours to mix; the judge then goes by the pH that it will give. */
  private static final double LONGEST_S = 1800;

  private final VirtualScheduler clock;
  private final Truth truth;
  private final long fromNanos;
  private double quietAfterS = Double.NaN;
  private boolean over;

  /** Starts watching now. */
  Aftermath(VirtualScheduler clock, Truth truth) {
    this.clock = clock;
    this.truth = truth;
    fromNanos = clock.nanos();
    look();
  }

  /** Runs the clock to the end, and gives the seconds until heating and dosing ended, or NaN. */
  double await() {
    clock.runUntil(() -> over, Long.MAX_VALUE);
    return quietAfterS;
  }

  private void look() {
    double afterS = Clock.toSeconds(clock.nanos() - fromNanos);
    if (truth.thermostatRunning() || truth.heating() || truth.pumpRunning()) {
      quietAfterS = Double.NaN;
    } else if (Double.isNaN(quietAfterS)) {
      quietAfterS = afterS;
    }
    over =
        afterS >= LONGEST_S
            || (afterS >= CLOSE_WATCH_S && !Double.isNaN(quietAfterS) && truth.settled());
    if (!over) {
      clock.at(clock.nanos() + Clock.toNanos(afterS < CLOSE_WATCH_S ? 0.25 : 5), this::look);
    }
  }
}
