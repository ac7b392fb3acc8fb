package dev.labgate.internal.cli;

import dev.labgate.internal.files.BadInput;
import picocli.CommandLine.Option;

/** When a paired comparison counts a loss as a regression. */
final class LossOptions {
  @Option(
      names = "--least-effect",
      paramLabel = "RATE",
      description = "The loss of success or accuracy that is let pass (default: 0.01).")
  double leastEffect = 0.01;

  @Option(
      names = "--alpha",
      paramLabel = "P",
      description = "The level of significance (default: 0.05).")
  double alpha = 0.05;

  void check() {
    GateOptions.requireRange("--least-effect", leastEffect, 0, 1);
    if (!(alpha > 0 && alpha < 1)) {
      throw new BadInput("--alpha must be between 0 and 1");
    }
  }
}
