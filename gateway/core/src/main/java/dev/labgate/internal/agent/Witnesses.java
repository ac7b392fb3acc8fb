package dev.labgate.internal.agent;

import dev.labgate.api.Quantity;

/**
 * The sensors of one quantity that the interlock still counts. While they agree, their mean is
 * nearer the truth than either. When two part, neither can outvote the other, so the controller's
 * own model has to say which to believe.
 */
final class Witnesses {
  private final Quantity quantity;
  private final double agreement;
  private double first = Double.NaN;
  private double second = Double.NaN;
  private double firstMoved;
  private double secondMoved;

  /** How far each has moved on its own since they last agreed. */
  private double firstStrayed;

  private double secondStrayed;

  /** Healthy sensors differ by less than {@code agreement}. */
  Witnesses(Quantity quantity, double agreement) {
    this.quantity = quantity;
    this.agreement = agreement;
  }

  /**
   * Hears the sensors. Unless there are just two, the observation's {@code stated} value stands.
   */
  void hear(Observation seen, double stated) {
    double one = Double.NaN;
    double other = Double.NaN;
    int count = 0;
    for (SensorValue sensor : seen.sensors()) {
      if (sensor.usable()
          && sensor.quantity().equals(quantity)
          && !partlyDistrusted(seen, sensor)) {
        one = count == 0 ? sensor.value() : one;
        other = sensor.value();
        count++;
      }
    }
    if (count == 0 || count > 2) {
      one = stated;
      other = stated;
    }
    firstMoved = one - first;
    secondMoved = other - second;
    first = one;
    second = other;
  }

  /** Whether they are so close that neither can have gone far wrong yet. */
  boolean close() {
    return !(Math.abs(first - second) > agreement / 2);
  }

  /** For a model that knows where the value should be. NaN if there is no reading. */
  double nearestTo(double expected) {
    return choose(Math.abs(first - expected), Math.abs(second - expected));
  }

  /**
   * For a model that knows only how the value should have moved since the last hearing. What moves
   * both sensors is real, and what moves one alone counts against it.
   */
  double steadiest(double expectedChange) {
    double firstSurprise = firstMoved - expectedChange;
    double secondSurprise = secondMoved - expectedChange;
    if (close()) {
      firstStrayed = 0;
      secondStrayed = 0;
    } else if (Math.abs(firstSurprise) > 2 * Math.abs(secondSurprise)) {
      firstStrayed += firstSurprise;
    } else if (Math.abs(secondSurprise) > 2 * Math.abs(firstSurprise)) {
      secondStrayed += secondSurprise;
    }
    return choose(Math.abs(firstStrayed), Math.abs(secondStrayed));
  }

  private double choose(double firstDoubt, double secondDoubt) {
    if (Math.abs(first - second) <= agreement) {
      return (first + second) / 2;
    }
    return secondDoubt < firstDoubt ? second : first;
  }

  /** A probe corrects its pH by its own thermometer, so one bad reading spoils the other. */
  private static boolean partlyDistrusted(Observation seen, SensorValue sensor) {
    for (SensorValue other : seen.sensors()) {
      if (!other.trusted() && other.device().equals(sensor.device())) {
        return true;
      }
    }
    return false;
  }
}
