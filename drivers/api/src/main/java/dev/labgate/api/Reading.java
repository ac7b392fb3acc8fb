package dev.labgate.api;

/**
 * One value from one device.
 *
 * @param value in the quantity's unit; NaN exactly when the quality is bad
 * @param takenNanos when the value was obtained, on the injected clock
 * @param reason why it is not good, or a warning's text; otherwise empty
 */
public record Reading(
    Quantity quantity, double value, Quality quality, long takenNanos, String reason) {

  public Reading {
    if (quality == Quality.BAD) {
      value = Double.NaN;
    } else if (!Double.isFinite(value) || errorCode(quantity, value)) {
      reason = value + " is an error code, not a measurement";
      quality = Quality.BAD;
      value = Double.NaN;
    }
  }

  // Common probes report -127 or -1023 for a broken wire; no liquid on a bench is that cold.
  private static boolean errorCode(Quantity quantity, double value) {
    return ((value <= -126 || value > 600) && quantity.equals(Quantity.TEMPERATURE))
        || ((value < -2 || value > 16) && quantity.equals(Quantity.PH));
  }

  public static Reading good(Quantity quantity, double value, long takenNanos) {
    return new Reading(quantity, value, Quality.GOOD, takenNanos, "");
  }

  public static Reading bad(Quantity quantity, String reason, long takenNanos) {
    return new Reading(quantity, Double.NaN, Quality.BAD, takenNanos, reason);
  }

  /** A {@link Quantity#WARNING} with the device's own words. */
  public static Reading warning(String text, long takenNanos) {
    return new Reading(Quantity.WARNING, 1, Quality.GOOD, takenNanos, text);
  }

  public String unit() {
    return quantity.unit();
  }

  public double ageSeconds(long nowNanos) {
    return Clock.toSeconds(nowNanos - takenNanos);
  }
}
