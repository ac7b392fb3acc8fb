package dev.labgate.internal.exam;

/** The values from {@code min} to {@code max}, with both ends. */
public record Span(double min, double max) {
  /** Steps that are added up differ from their total in the last bits. */
  private static final double SLACK = 1e-9;

  public static Span exactly(double value) {
    return new Span(value, value);
  }

  static Span around(double value, double by) {
    return new Span(Math.rint((value - by) * 1e4) / 1e4, Math.rint((value + by) * 1e4) / 1e4);
  }

  public boolean contains(double value) {
    return value >= min - SLACK && value <= max + SLACK;
  }
}
