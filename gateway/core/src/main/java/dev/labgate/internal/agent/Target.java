package dev.labgate.internal.agent;

import dev.labgate.api.Quantity;
import dev.labgate.api.bench.Bench;
import dev.labgate.internal.files.BenchFile;
import dev.labgate.internal.files.Numbers;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a run should take the vessel. What is not asked for is NaN, or null. */
public record Target(Values values, @Nullable Boolean valveOpen, Bands bands) {
  public static final Target NONE = new Target(Double.NaN, Double.NaN, Double.NaN, null);

  /** So that a reading on the very edge, such as 7.45 for 7.4 ± 0.05, is inside. */
  private static final double ROUNDING = 1e-9;

  /** The usual band of a quantity that has none of its own: 5 points, or 5% of the target. */
  private static final double USUAL_PERCENT = 5;

  public Target(
      double temperatureC, double ph, double stirRpm, @Nullable Boolean valveOpen, Bands bands) {
    this(Values.of(temperatureC, ph, stirRpm), valveOpen, bands);
  }

  /** With the usual bands. */
  public Target(double temperatureC, double ph, double stirRpm, @Nullable Boolean valveOpen) {
    this(temperatureC, ph, stirRpm, valveOpen, Bands.USUAL);
  }

  /**
   * Reads {@code temperature=37,ph=7.4±0.02,stir=300,valve=open}, or any part of it, for this
   * bench.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  public static Target parse(String text, Bench bench) {
    return parse(text, bench, Bands.USUAL);
  }

  /** As {@link #parse(String, Bench)}, with other bands for the parts that give none. */
  public static Target parse(String text, Bench bench, Bands otherwise) {
    Target target = TargetText.read(text, otherwise, bench);
    target.check(bench);
    return target;
  }

  /** As {@link #parse(String, Bench)}, naming the line of the limit that it is outside. */
  public static Target parse(String text, BenchFile file) {
    Target target = TargetText.read(text, Bands.USUAL, file.bench());
    target.values.known().forEach(file::requireInside);
    target.check(file.bench());
    return target;
  }

  /**
   * Checks it against the bench's envelope and devices.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  public void check(Bench bench) {
    TargetCheck.check(this, bench);
  }

  /** NaN if it is not asked for. */
  public double value(Quantity quantity) {
    return values.get(quantity);
  }

  /** NaN takes the quantity out. */
  public Target with(Quantity quantity, double value) {
    return new Target(values.with(quantity, value), valveOpen, bands);
  }

  public Target with(Quantity quantity, double value, double band) {
    return with(quantity, value).within(bands.with(quantity, band));
  }

  public Target withValve(@Nullable Boolean open) {
    return new Target(values, open, bands);
  }

  public Target within(Bands other) {
    return new Target(values, valveOpen, other);
  }

  /** For people: {@code 37 ± 1 °C, pH 7.4 ± 0.05}. */
  public String describe() {
    List<String> parts = new ArrayList<>();
    for (Quantity quantity : values.quantities()) {
      if (!Double.isNaN(value(quantity))) {
        double band = band(quantity);
        String name =
            quantity.equals(Quantity.PH)
                ? "pH "
                : values.others().contains(quantity) ? quantity.name() + " " : "";
        String unit = quantity.equals(Quantity.PH) ? "" : " " + quantity.unit();
        parts.add(
            name
                + Numbers.plain(value(quantity))
                + (Double.isNaN(band) ? "" : " ± " + Numbers.plain(band))
                + unit);
      }
    }
    if (valveOpen != null) {
      parts.add(valveOpen ? "valve open" : "valve closed");
    }
    return String.join(", ", parts);
  }

  /** Its own band, or the usual one. For stirring that is NaN: the stirrer's own resolution. */
  public double band(Quantity quantity) {
    double own = bands.values().get(quantity);
    if (!Double.isNaN(own) || quantity.equals(Quantity.STIR)) {
      return own;
    }
    return switch (quantity.unit()) {
      case "°C", "K" -> Bands.USUAL.celsius();
      case "pH" -> Bands.USUAL.ph();
      case "%" -> USUAL_PERCENT;
      default ->
          Math.max(
              Math.pow(10, -quantity.decimals()), Math.abs(value(quantity)) * USUAL_PERCENT / 100);
    };
  }

  public double temperatureC() {
    return values.at(Values.TEMPERATURE);
  }

  public double ph() {
    return values.at(Values.PH);
  }

  public double stirRpm() {
    return values.at(Values.STIR);
  }

  public boolean isEmpty() {
    return valveOpen == null && values.equals(Values.NONE);
  }

  /** Whether all that is asked for is in its band, with no alarm. An unknown value is not. */
  public boolean metBy(State state, double resolutionRpm) {
    for (Quantity other : values.others()) {
      if (!near(value(other), state.value(other), band(other))) {
        return false;
      }
    }
    return !state.alarm()
        && near(temperatureC(), state.temperatureC(), bands.celsius())
        && near(ph(), state.ph(), bands.ph())
        && near(stirRpm(), state.stirRpm(), bands.rpmOr(resolutionRpm))
        && (valveOpen == null || valveOpen.equals(state.valveOpen()));
  }

  /**
   * As {@link #metBy(State, double)}, but a cascade's outputs may be anywhere above their floors.
   */
  public boolean metIn(Observation seen) {
    Target fixed = this;
    for (List<Quantity> by : seen.bench().control().values()) {
      for (Quantity output : by) {
        fixed = seen.bench().isFloor(output, this) ? fixed.with(output, Double.NaN) : fixed;
      }
    }
    return fixed.metBy(seen.state(), seen.bench().resolutionRpm());
  }

  private static boolean near(double wanted, double value, double band) {
    return Double.isNaN(wanted) || Math.abs(value - wanted) <= band + ROUNDING;
  }

  /** As {@link #parse} reads it. */
  @Override
  public String toString() {
    return text(Bands.USUAL);
  }

  /** For a reader that assumes these bands where none is given. */
  public String text(Bands assumed) {
    return TargetText.write(this, assumed);
  }
}
