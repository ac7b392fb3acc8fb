package dev.labgate.api;

/** Monotonic time. The simulator advances it; on a bench it follows the machine. */
@FunctionalInterface
public interface Clock {
  /** Nanoseconds since an arbitrary origin. Never decreases, and ignores the wall clock. */
  long nanos();

  /** Converts seconds to this clock's unit. */
  static long toNanos(double seconds) {
    return Math.round(seconds * 1e9);
  }

  /** Converts this clock's unit to seconds. */
  static double toSeconds(long nanos) {
    return nanos / 1e9;
  }
}
