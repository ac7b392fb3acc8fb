package dev.labgate.interlock.internal;

import dev.labgate.api.bench.Setting;

/** A live probe has noise. One that repeats the very same value, however fresh, has stopped. */
final class SensorFrozen implements ReadingWatch {
  private final BenchState bench;

  SensorFrozen(BenchState bench) {
    this.bench = bench;
  }

  @Override
  public void onReading(Signal signal, Gauge gauge, Findings findings) {
    double seconds = signal.takenAt - signal.unchangedSince;
    // Switches, levels and tachometers do stand still.
    if (seconds > 0
        && (gauge == bench.temperature || gauge == bench.ph)
        && seconds >= signal.channel.device.number(Setting.FROZEN_S)) {
      findings.distrust(
          "frozen",
          signal,
          "has read exactly "
              + Say.amount(signal.value, signal.quantity)
              + " for "
              + Say.seconds(Math.rint(seconds)));
    }
  }
}
