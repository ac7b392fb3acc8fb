package dev.labgate.internal.sim;

/**
 * The weak acids of a medium, and water. Each dissociation has its pK, enthalpy (kJ/mol) and heat
 * capacity (J/mol/K) at 25 °C and no ionic strength; the last two give the pK at other
 * temperatures.
 */
@SuppressWarnings("ImmutableEnumChecker") // The table is filled once and never handed out.
enum WeakAcid {
  PHOSPHATE(2.148, -8.0, -141, 7.198, 3.6, -230, 12.35, 16.0, -242),
  ACETATE(4.756, -0.41, -142),
  BORATE(9.237, 13.8, -240),
  CARBONATE(6.351, 9.15, -371, 10.329, 14.70, -249),
  PHTHALATE(2.950, -2.70, -91, 5.408, -2.17, -295),
  WATER(13.995, 55.81, -224);

  static final double KELVIN = 273.15;
  private static final double GAS_CONSTANT = 8.314462618;
  private static final double STANDARD_K = 25 + KELVIN;
  private static final int ROWS_PER_KELVIN = 2;
  private static final int ROWS = 100 * ROWS_PER_KELVIN + 2;

  /** The constant of each dissociation from 0 to 100 °C, to spare the solver its exponentials. */
  private final double[][] table;

  WeakAcid(double... data) {
    table = new double[data.length / 3][ROWS];
    for (int step = 0; step < table.length; step++) {
      for (int row = 0; row < ROWS; row++) {
        double kelvin = KELVIN + (double) row / ROWS_PER_KELVIN;
        double enthalpy = 1000 * data[3 * step + 1] * (1 / STANDARD_K - 1 / kelvin);
        double capacity =
            data[3 * step + 2] * (STANDARD_K / kelvin - 1 + StrictMath.log(kelvin / STANDARD_K));
        table[step][row] =
            StrictMath.pow(10, -data[3 * step])
                * StrictMath.exp((enthalpy + capacity) / GAS_CONSTANT);
      }
    }
  }

  int protons() {
    return table.length;
  }

  /** The thermodynamic constant of a dissociation, counted from 0, between 0 and 100 °C. */
  double constant(int step, double celsius) {
    double place = celsius * ROWS_PER_KELVIN;
    int row = (int) place;
    double[] column = table[step];
    return column[row] + (place - row) * (column[row + 1] - column[row]);
  }
}
