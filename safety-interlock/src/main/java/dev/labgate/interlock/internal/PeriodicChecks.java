package dev.labgate.interlock.internal;

import dev.labgate.interlock.internal.bounds.Trend;
import dev.labgate.interlock.internal.devices.BenchState;
import dev.labgate.interlock.internal.devices.Effects;
import dev.labgate.interlock.internal.devices.Findings;
import dev.labgate.interlock.internal.devices.Mixing;
import dev.labgate.interlock.internal.devices.Pump;
import dev.labgate.interlock.internal.devices.QuantityReadings;
import dev.labgate.interlock.internal.devices.Signal;
import dev.labgate.interlock.internal.rules.PeriodicRule;
import java.util.List;

/** The look at the whole bench, once a second. */
final class PeriodicChecks {
  private static final double PERIOD_SECONDS = 1;
  private static final double JITTER_SECONDS = 0.1;

  private final BenchState bench;
  private final Effects effects;
  private final Findings findings;
  private final PeriodicRule[] watches;
  private final Mixing mixing;
  private double lastAt = Signal.NEVER;
  private double sampledAt = Signal.NEVER;

  PeriodicChecks(BenchState bench, Effects effects, Findings findings, List<PeriodicRule> watches) {
    this.bench = bench;
    this.effects = effects;
    this.findings = findings;
    this.watches = watches.toArray(new PeriodicRule[0]);
    this.mixing = new Mixing(bench, bench.file);
  }

  boolean runIfDue() {
    if (bench.now - lastAt < PERIOD_SECONDS - JITTER_SECONDS) {
      return false;
    }
    run();
    return true;
  }

  void run() {
    // A gap, as when the laptop slept, is not time that the bench was watched.
    double seconds = Math.min(bench.now - lastAt, 2 * PERIOD_SECONDS);
    lastAt = bench.now;
    bench.updateGauges();
    mixing.advance(seconds);
    bench.contents.advance(seconds);
    if (bench.now - sampledAt >= Trend.STEP_SECONDS - JITTER_SECONDS) {
      sampledAt = bench.now;
      bench.gauges.forEach(QuantityReadings::sample);
      compensate();
    }
    for (PeriodicRule watch : watches) {
      watch.check(seconds, findings);
    }
  }

  void bottleChanged(Pump pump) {
    for (PeriodicRule watch : watches) {
      watch.bottleChanged(pump);
    }
  }

  /** The first thermometer that counts compensates the pH meters. */
  private void compensate() {
    for (Signal thermometer : bench.temperature.signals) {
      if (thermometer.counts(bench.now)) {
        for (Signal probe : bench.ph.signals) {
          effects.compensate(probe.channel.index, thermometer.value);
        }
        return;
      }
    }
  }
}
