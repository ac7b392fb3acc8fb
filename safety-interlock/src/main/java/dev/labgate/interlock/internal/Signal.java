package dev.labgate.interlock.internal;

import dev.labgate.api.Clock;
import dev.labgate.api.Quality;
import dev.labgate.api.Quantity;
import dev.labgate.api.Reading;
import org.jspecify.annotations.Nullable;

/** One quantity of one device: its latest good value, and whether that is believed. */
final class Signal {
  static final double NEVER = -1e18;

  final Channel channel;
  final Quantity quantity;
  private final double staleSeconds;

  /** The gauge that this signal feeds, if any. */
  @Nullable Gauge gauge;

  double value = Double.NaN;
  double takenAt = NEVER;
  double previous = Double.NaN;
  double previousAt = NEVER;
  double unchangedSince = NEVER;

  /** The latest reading's number if the device doubts it, otherwise NaN. */
  double doubtful = Double.NaN;

  /** Whether the poll being filed brought a good value. */
  boolean arrived;

  /** Why the latest reading was not good, or empty. */
  String problem = "";

  /** The rule that stopped believing this signal, or null while it is believed. */
  @Nullable String distrustedBy;

  String distrustReason = "";
  double lastTrustedValue = Double.NaN;

  /** The last time at which it gave cause for doubt. */
  double suspectAt = NEVER;

  Signal(Channel channel, Quantity quantity, double staleSeconds) {
    this.channel = channel;
    this.quantity = quantity;
    this.staleSeconds = staleSeconds;
  }

  /** Takes a reading, and says whether it brought a new good value. */
  boolean take(Reading reading, double now) {
    doubtful = reading.quality() == Quality.UNCERTAIN ? reading.value() : Double.NaN;
    if (reading.quality() != Quality.GOOD) {
      problem = reading.reason().isEmpty() ? "the device doubts its reading" : reading.reason();
      return false;
    }
    problem = "";
    previous = value;
    previousAt = takenAt;
    value = reading.value();
    takenAt = Math.min(now, Clock.toSeconds(reading.takenNanos()));
    if (value != previous || takenAt - previousAt > staleSeconds) {
      unchangedSince = takenAt;
    }
    return true;
  }

  boolean fresh(double now) {
    return now - takenAt <= staleSeconds;
  }

  boolean counts(double now) {
    return distrustedBy == null && fresh(now);
  }

  boolean isOn() {
    return value > 0.5;
  }

  /** Why it does not count. */
  String excuse() {
    if (distrustedBy != null) {
      return distrustReason;
    }
    if (!channel.trouble.isEmpty()) {
      return channel.trouble;
    }
    return problem.isEmpty() ? "no reading in the last " + Say.seconds(staleSeconds) : problem;
  }
}
