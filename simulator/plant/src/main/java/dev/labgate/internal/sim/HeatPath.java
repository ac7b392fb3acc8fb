package dev.labgate.internal.sim;

/** Heat flow between two bodies over a step: exact for the pair, so no step makes it unstable. */
final class HeatPath {
  private double lastConductance;
  private double lastFirst;
  private double lastSecond;
  private double joulesPerKelvin;

  /**
   * The heat that passes for each kelvin of difference at the start of the step.
   *
   * @param conductance W/K, times the step in seconds
   * @param first heat capacity in J/K
   * @param second the same; infinite for the room
   */
  double joulesPerKelvin(double conductance, double first, double second) {
    if (conductance != lastConductance || first != lastFirst || second != lastSecond) {
      lastConductance = conductance;
      lastFirst = first;
      lastSecond = second;
      double inverse = 1 / first + 1 / second;
      joulesPerKelvin = (1 - StrictMath.exp(-conductance * inverse)) / inverse;
    }
    return joulesPerKelvin;
  }
}
