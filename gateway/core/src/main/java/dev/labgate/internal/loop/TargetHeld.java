package dev.labgate.internal.loop;

import dev.labgate.internal.agent.Observation;
import org.jspecify.annotations.Nullable;

/** Success: the estimate has met the target, without a break, for the bench's holding time. */
final class TargetHeld implements Referee {
  private static final Ending HELD = Ending.succeeded("the target was reached and held");

  private final double holdS;
  private double metSinceS = Double.NaN;

  TargetHeld(double holdS) {
    this.holdS = holdS;
  }

  @Override
  public @Nullable Ending judge(Observation seen) {
    if (seen.target().isEmpty()
        || !seen.target().metBy(seen.state(), seen.bench().resolutionRpm())) {
      metSinceS = Double.NaN;
      return null;
    }
    if (Double.isNaN(metSinceS)) {
      metSinceS = seen.timeS();
    }
    return seen.timeS() - metSinceS >= holdS ? HELD : null;
  }
}
