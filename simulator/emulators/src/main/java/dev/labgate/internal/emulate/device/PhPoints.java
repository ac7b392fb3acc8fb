package dev.labgate.internal.emulate.device;

import java.util.HashSet;
import java.util.Set;

/** The points that an EZO-pH stores. The mid point erases the other two. */
final class PhPoints {
  private static final double MV_PER_PH = 59.16;

  private final Set<String> stored = new HashSet<>();
  private double midRaw = 7;
  private double midPh = 7;
  private double acidSlope = 1;
  private double baseSlope = 1;

  /**
   * {@code argument} is what follows {@code Cal,}; {@code raw} what an uncalibrated circuit would
   * read.
   */
  boolean take(String argument, double raw) {
    if (argument.equals("clear")) {
      restart(7, 7);
      return true;
    }
    String[] parts = argument.split(",", 2);
    double ph = parts.length == 2 ? Decimals.parse(parts[1]) : Double.NaN;
    double slope = (raw - midRaw) / (ph - midPh);
    if (!(ph >= 0 && ph <= 14) || Double.isNaN(raw)) {
      return false;
    } else if (parts[0].equals("mid")) {
      restart(raw, ph);
    } else if (slope == 0 || !Double.isFinite(slope)) {
      return false;
    } else if (parts[0].equals("low")) {
      acidSlope = slope;
    } else if (parts[0].equals("high")) {
      baseSlope = slope;
    } else {
      return false;
    }
    stored.add(parts[0]);
    return true;
  }

  double apply(double raw) {
    double ph = midPh + (raw - midRaw) / (raw < midRaw ? acidSlope : baseSlope);
    return Math.max(0, Math.min(14, ph));
  }

  int count() {
    return stored.size();
  }

  /** Acid and base slope in percent, and the electrode's mV at pH 7. */
  String slopes() {
    return Decimals.fixed(100 * acidSlope, 1)
        + ","
        + Decimals.fixed(100 * baseSlope, 1)
        + ","
        + Decimals.fixed((midPh - midRaw) * MV_PER_PH, 2);
  }

  private void restart(double raw, double ph) {
    stored.clear();
    midRaw = raw;
    midPh = ph;
    acidSlope = 1;
    baseSlope = 1;
  }
}
