package dev.labgate.interlock.internal;

/** A rule that cannot wait for the next look, and sees each reading of a gauge as it arrives. */
interface ReadingWatch {
  void onReading(Signal signal, Gauge gauge, Findings findings);
}
