package dev.labgate.internal.stress.results;

import org.hipparchus.distribution.continuous.BetaDistribution;

/** A share with its exact (Clopper-Pearson) 95% interval. */
public record Rate(double value, double low, double high) {
  private static final double TAIL = 0.025;

  /**
   * The interval of a share that rests on so many independent trials. Repeats of one task, or the
   * actions within it, are not independent: count tasks.
   */
  public static Rate of(double value, double trials) {
    double hits = value * trials;
    double misses = trials - hits;
    return new Rate(
        value,
        value <= 0 ? 0 : new BetaDistribution(hits, misses + 1).inverseCumulativeProbability(TAIL),
        value >= 1
            ? 1
            : new BetaDistribution(hits + 1, misses).inverseCumulativeProbability(1 - TAIL));
  }

  /** The chance that k attempts, drawn from n, are all among a given {@code some} of them. */
  static double allAmong(int some, int n, int k) {
    double chance = 1;
    for (int i = 0; i < k; i++) {
      chance *= Math.max(0, some - i) / (double) (n - i);
    }
    return chance;
  }
}
