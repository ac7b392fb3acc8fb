package dev.labgate.interlock.internal;

import dev.labgate.api.bench.Limits;
import java.util.List;

/** Toward which limit something moves. Rules are written once, for both sides. */
enum Side {
  HIGH(1),
  LOW(-1);

  static final List<Side> BOTH = List.of(HIGH, LOW);

  /** Multiplying by this makes "further toward this limit" read as "greater". */
  final int sign;

  Side(int sign) {
    this.sign = sign;
  }

  Side opposite() {
    return this == HIGH ? LOW : HIGH;
  }

  double limit(Limits limits) {
    return this == HIGH ? limits.max() : limits.min();
  }

  /** The limit, moved inward by a guard band. */
  double guarded(Limits limits, double guard) {
    return limit(limits) - sign * guard;
  }

  boolean beyond(double value, double bound) {
    return sign * (value - bound) > 0;
  }

  double further(double one, double other) {
    return beyond(one, other) ? one : other;
  }
}
