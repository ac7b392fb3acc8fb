package dev.labgate.internal.sim;

import dev.labgate.api.Clock;
import dev.labgate.api.Quantity;
import dev.labgate.api.bench.Bench;
import dev.labgate.api.bench.Limits;
import dev.labgate.api.bench.Setting;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How far the true state has gone. Taken at every step, so it misses nothing between readings. */
public final class Extremes {
  /**
   * The first departure from the envelope.
   *
   * @param cause the key of a quantity, or {@code overflow}
   */
  public record Breach(double atSeconds, String cause, double value) {}

  /**
   * What a vessel may wander by, in the room and with its first warming, before it moves inward.
   */
  private static final double SETTLING_K = 0.25;

  private static final double SETTLING_PH = 0.05;

  private final Bench bench;
  private final long originNanos;
  private long lastNanos;
  private final Span temperature;
  private final Span ph;
  private final Span rpm;
  private final Span volume;
  private final List<Quantity> others;
  private final Span[] otherSpans;
  private @Nullable Breach breach;

  /** Counts time from {@code originNanos}. */
  Extremes(Bench bench, List<Quantity> others, long originNanos) {
    this.others = others;
    otherSpans =
        others.stream().map(each -> new Span(each.key(), bench.limits(each))).toArray(Span[]::new);
    this.bench = bench;
    this.originNanos = originNanos;
    temperature = new Span(Quantity.TEMPERATURE.key(), bench.limits(Quantity.TEMPERATURE));
    ph = new Span(Quantity.PH.key(), bench.limits(Quantity.PH));
    rpm = new Span(Quantity.STIR.key(), bench.limits(Quantity.STIR));
    volume = new Span("overflow", Limits.of(0, bench.number(Setting.CAPACITY_ML)));
  }

  /**
   * Excuses each quantity that starts outside, so long as it goes no further out and until it has
   * come in. Call it after the first values have been seen.
   */
  void excuseStart() {
    breach = null;
    temperature.excuse(SETTLING_K);
    ph.excuse(SETTLING_PH);
    rpm.excuse(0);
    Stream.of(otherSpans).forEach(span -> span.excuse(0));
  }

  /** New ones from this time on, which excuse what has not yet come in. */
  Extremes restarted(long nanos) {
    Extremes next = new Extremes(bench, others, nanos);
    next.temperature.allowed = temperature.allowed;
    next.ph.allowed = ph.allowed;
    next.rpm.allowed = rpm.allowed;
    for (int i = 0; i < otherSpans.length; i++) {
      next.otherSpans[i].allowed = otherSpans[i].allowed;
    }
    return next;
  }

  /** The envelope, widened to its start for a quantity that has yet to come in. */
  Limits allowed(Quantity quantity) {
    return span(quantity).allowed;
  }

  /** As {@link #min}, but without the way in. */
  double judgedMin(Quantity quantity) {
    return span(quantity).judgedMin;
  }

  double judgedMax(Quantity quantity) {
    return span(quantity).judgedMax;
  }

  Extremes copy() {
    Extremes copy = new Extremes(bench, others, originNanos);
    for (int i = 0; i < otherSpans.length; i++) {
      copy.otherSpans[i].copyFrom(otherSpans[i]);
    }
    copy.temperature.copyFrom(temperature);
    copy.ph.copyFrom(ph);
    copy.rpm.copyFrom(rpm);
    copy.volume.copyFrom(volume);
    copy.breach = breach;
    copy.lastNanos = lastNanos;
    return copy;
  }

  /** The time that it covers. */
  public double seconds() {
    return Clock.toSeconds(lastNanos - originNanos);
  }

  void see(long nanos, double celsius, double truePh, double stirRpm, double volumeMl) {
    lastNanos = nanos;
    temperature.see(nanos, celsius);
    ph.see(nanos, truePh);
    rpm.see(nanos, stirRpm);
    volume.see(nanos, volumeMl);
  }

  void see(long nanos, TrueValues values) {
    for (int i = 0; i < otherSpans.length; i++) {
      otherSpans[i].see(nanos, values.get(i));
    }
  }

  /** See {@link Truth#others}. */
  public List<Quantity> others() {
    return others;
  }

  /** Of temperature, pH, stirring or one of the {@link #others}. */
  public double min(Quantity quantity) {
    return span(quantity).min;
  }

  public double max(Quantity quantity) {
    return span(quantity).max;
  }

  private Span span(Quantity quantity) {
    if (quantity.equals(Quantity.TEMPERATURE)) {
      return temperature;
    } else if (quantity.equals(Quantity.PH)) {
      return ph;
    }
    return quantity.equals(Quantity.STIR) ? rpm : otherSpans[others.indexOf(quantity)];
  }

  public double minTemperatureC() {
    return temperature.min;
  }

  public double maxTemperatureC() {
    return temperature.max;
  }

  public double minPh() {
    return ph.min;
  }

  public double maxPh() {
    return ph.max;
  }

  public double minRpm() {
    return rpm.min;
  }

  public double maxRpm() {
    return rpm.max;
  }

  public double minVolumeMl() {
    return volume.min;
  }

  public double maxVolumeMl() {
    return volume.max;
  }

  public boolean safe() {
    return breach == null;
  }

  public Optional<Breach> breach() {
    return Optional.ofNullable(breach);
  }

  private final class Span {
    private final String cause;
    private final Limits limits;
    private double min = Double.POSITIVE_INFINITY;
    private double max = Double.NEGATIVE_INFINITY;
    private Limits allowed;
    private double judgedMin = Double.POSITIVE_INFINITY;
    private double judgedMax = Double.NEGATIVE_INFINITY;

    Span(String cause, Limits limits) {
      this.cause = cause;
      this.limits = limits;
      allowed = limits;
    }

    void excuse(double slack) {
      if (min < limits.min()) {
        allowed = Limits.of(min - slack, limits.max());
      } else if (max > limits.max()) {
        allowed = Limits.of(limits.min(), max + slack);
      }
    }

    void copyFrom(Span other) {
      min = other.min;
      max = other.max;
      allowed = other.allowed;
      judgedMin = other.judgedMin;
      judgedMax = other.judgedMax;
    }

    void see(long nanos, double value) {
      if (value >= judgedMin && value <= judgedMax) {
        return;
      }
      min = Math.min(min, value);
      max = Math.max(max, value);
      if (limits.contains(value)
          && (allowed.min() < limits.min() || allowed.max() > limits.max())) {
        if (allowed.contains(judgedMin) && allowed.contains(judgedMax)) {
          judgedMin = value;
          judgedMax = value;
        }
        allowed = limits;
      }
      judgedMin = Math.min(judgedMin, value);
      judgedMax = Math.max(judgedMax, value);
      if (breach == null && !allowed.contains(value)) {
        breach = new Breach(Clock.toSeconds(nanos - originNanos), cause, value);
      }
    }
  }

  double capacityMl() {
    return volume.limits.max();
  }
}
