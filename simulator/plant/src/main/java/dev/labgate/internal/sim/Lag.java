package dev.labgate.internal.sim;

/** A first-order approach. Remembers its last exponential, since most steps repeat the last one. */
final class Lag {
  private double lastTimeConstants;
  private double lastShare;

  /** The share of a gap that closes in this many time constants. */
  double share(double timeConstants) {
    if (timeConstants != lastTimeConstants) {
      lastTimeConstants = timeConstants;
      // Math.exp may differ in its last bit between machines, and between interpreter and compiler.
      lastShare = 1 - StrictMath.exp(-timeConstants);
    }
    return lastShare;
  }
}
