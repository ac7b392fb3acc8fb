package dev.labgate.interlock.internal.rules;

import dev.labgate.interlock.internal.devices.Findings;
import dev.labgate.interlock.internal.devices.Pump;

/** A rule that looks at the bench once a second, in every state of a run. */
public interface PeriodicRule {
  /** {@code seconds} have passed since the last look. */
  void check(double seconds, Findings findings);

  /** Forgets what the pump's last bottle has shown. */
  default void bottleChanged(Pump pump) {}
}
