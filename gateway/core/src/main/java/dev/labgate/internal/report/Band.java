package dev.labgate.internal.report;

/** A value to keep to, and how near counts. */
public record Band(double target, double within) {
  /** False for NaN. */
  public boolean contains(double value) {
    return Math.abs(value - target) <= within;
  }
}
