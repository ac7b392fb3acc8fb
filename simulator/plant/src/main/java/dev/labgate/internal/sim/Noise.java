package dev.labgate.internal.sim;

import java.util.SplittableRandom;

/** Seeded randomness, cheap enough for every reading. */
final class Noise {
  private static final double SCALE = Math.sqrt(3) / 65536;

  private final SplittableRandom random;

  Noise(long seed) {
    random = new SplittableRandom(seed);
  }

  /** A stream of its own, so that polling one device more often changes no other. */
  Noise split() {
    return new Noise(random.nextLong());
  }

  double between(double low, double high) {
    return low + (high - low) * ((random.nextLong() >>> 11) * 0x1p-53);
  }

  boolean chance(double probability) {
    return between(0, 1) < probability;
  }

  /** A factor that is within {@code share} of 1. */
  double factor(double share) {
    return 1 + between(-share, share);
  }

  /** Close to a standard normal, and never past 3.5: the sum of four uniform numbers. */
  double normal() {
    long bits = random.nextLong();
    long sum =
        (bits & 0xffff) + ((bits >>> 16) & 0xffff) + ((bits >>> 32) & 0xffff) + (bits >>> 48);
    return (double) (sum - 2 * 0xffff) * SCALE;
  }
}
