package dev.labgate.internal.sim;

import dev.labgate.api.bench.Bench;

/** The simulator's own titration curve, for tests that ask how much reagent a task needs. */
public final class TrueCurve {
  private TrueCurve() {}

  /** The strong base, or acid if negative, between two states of a bench's medium. */
  public static double mmol(Bench bench, double fromPh, double fromC, double toPh, double toC) {
    Solution solution = new Solution(bench);
    ChargeBalance balance = new ChargeBalance(solution);
    solution.addBase(balance.baseToReach(fromPh, fromC));
    return balance.baseToReach(toPh, toC);
  }
}
