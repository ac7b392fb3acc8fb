package dev.labgate.interlock.internal;

import dev.labgate.api.Command;
import dev.labgate.interlock.Verdict;
import org.jspecify.annotations.Nullable;

/** What a proof test needs beyond requests. Both only take power away, so no rule judges them. */
final class Proofs {
  private Proofs() {}

  static Verdict openCutoff(@Nullable Output output, String device, Dispatch dispatch) {
    Relay cutoff = output == null ? null : output.cutoff;
    if (cutoff == null) {
      return Judge.refuse("device", device + " has no cutoff");
    }
    cutoff.standDown();
    dispatch.own(cutoff.channel, new Command.Stop(), outcome -> {});
    return Judge.PERMIT;
  }

  static Verdict letLapse(@Nullable Output output, String device) {
    if (output instanceof Relay relay && relay.leaseSeconds > 0) {
      relay.standDown();
    } else if (output != null && output.watchdogSeconds > 0) {
      output.unfed = true;
    } else {
      return Judge.refuse("device", device + " has no lease or watchdog");
    }
    return Judge.PERMIT;
  }
}
