package dev.labgate.api.driver;

/** A known value that an instrument is told it is measuring, or has just delivered. */
public record CalibrationPoint(Kind kind, double value) {
  /** The key in {@link Driver#describe} that says how many points the instrument holds. */
  public static final String POINTS = "calibration_points";

  /** Keys of a pH meter's own account of its electrode. */
  public static final String ACID_SLOPE = "acid_slope_percent";

  public static final String BASE_SLOPE = "base_slope_percent";
  public static final String OFFSET = "offset_mv";

  /** Which point. */
  public enum Kind {
    /** Erases the calibration; the value is unused. */
    CLEAR,
    /** The neutral buffer. It erases the other two, so it comes first. */
    MID,
    LOW,
    HIGH,
    /** A thermometer's temperature in °C, or the mL that a pump's last dose came to. */
    SINGLE
  }
}
