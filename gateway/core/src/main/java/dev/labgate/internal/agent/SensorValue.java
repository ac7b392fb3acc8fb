package dev.labgate.internal.agent;

import dev.labgate.api.Quantity;

/**
 * What one sensor says of one quantity.
 *
 * @param value filtered; NaN unless its latest reading is good and fresh
 * @param trusted whether the interlock still counts it
 */
public record SensorValue(String device, Quantity quantity, double value, boolean trusted) {
  public boolean usable() {
    return trusted && !Double.isNaN(value);
  }
}
