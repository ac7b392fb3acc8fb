package dev.labgate.internal.benchmarks;

import java.util.Locale;
import org.hipparchus.stat.descriptive.DescriptiveStatistics;
import org.hipparchus.stat.descriptive.rank.Percentile;

/** Durations of one thing, done many times. */
final class Times {
  private final DescriptiveStatistics micros = new DescriptiveStatistics();

  void add(long nanos) {
    micros.addValue(nanos / 1e3);
  }

  double medianUs() {
    return percentileUs(50);
  }

  double p95Us() {
    return percentileUs(95);
  }

  double p99Us() {
    return percentileUs(99);
  }

  double longestUs() {
    return micros.getMax();
  }

  long count() {
    return micros.getN();
  }

  /** By nearest rank, so it is a time that was measured. */
  private double percentileUs(double percent) {
    return new Percentile()
        .withEstimationType(Percentile.EstimationType.R_1)
        .evaluate(micros.getValues(), percent);
  }

  static void say(String format, Object... values) {
    System.out.println(String.format(Locale.ROOT, format, values));
  }
}
