package dev.labgate.api.bench;

/** The range that a quantity must stay in, and how fast it may move. Infinite where not limited. */
public record Limits(double min, double max, double maxRatePerMin) {
  public static final Limits NONE = of(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);

  public static Limits of(double min, double max) {
    return new Limits(min, max, Double.POSITIVE_INFINITY);
  }

  /** False for NaN and the infinities, whatever the range. */
  public boolean contains(double value) {
    return Double.isFinite(value) && value >= min && value <= max;
  }
}
