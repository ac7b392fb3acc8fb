package dev.labgate.api;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a reading measures. The key, which ends in the unit, is its name in files and JSON. Switches
 * read 1 or 0.
 */
public record Quantity(String key, String unit) {
  /** The liquid in the vessel. */
  public static final Quantity TEMPERATURE = new Quantity("temperature_c", "°C");

  public static final Quantity PH = new Quantity("ph", "pH");

  /** The stirrer's measured speed. */
  public static final Quantity STIR = new Quantity("stir_rpm", "rpm");

  /** The speed that the stirrer is set to, by a command or by its knob. */
  public static final Quantity STIR_SETPOINT = new Quantity("stir_setpoint_rpm", "rpm");

  /** The hotplate under a stirrer. */
  public static final Quantity PLATE = new Quantity("plate_c", "°C");

  /** The thermostat's own bath. */
  public static final Quantity BATH = new Quantity("bath_c", "°C");

  /** The temperature that the thermostat is set to. */
  public static final Quantity SETPOINT = new Quantity("setpoint_c", "°C");

  /** A relay is closed, a valve open, or a thermostat or pump running. */
  public static final Quantity ON = new Quantity("on", "");

  /** What a pump has counted since it started. Not a measurement. */
  public static final Quantity TOTAL = new Quantity("total_ml", "mL");

  /**
   * The device has something to say, given as the reading's reason: a warning of its own, or that
   * it restarted. Present, as 1, only in the polls to which it applies.
   */
  public static final Quantity WARNING = new Quantity("warning", "");

  private static final List<Quantity> KNOWN =
      List.of(TEMPERATURE, PH, STIR, STIR_SETPOINT, PLATE, BATH, SETPOINT, ON, TOTAL, WARNING);

  /** The built-in quantities. */
  public static List<Quantity> known() {
    return KNOWN;
  }

  /** The quantity with this key. For a new one, the unit is what follows the last underscore. */
  public static Quantity of(String key) {
    for (Quantity known : KNOWN) {
      if (known.key.equals(key)) {
        return known;
      }
    }
    int underscore = key.lastIndexOf('_');
    return new Quantity(key, underscore < 0 ? "" : key.substring(underscore + 1));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other || (other instanceof Quantity quantity && key.equals(quantity.key));
  }

  @Override
  public int hashCode() {
    return key.hashCode();
  }

  @Override
  public String toString() {
    return key;
  }
}
