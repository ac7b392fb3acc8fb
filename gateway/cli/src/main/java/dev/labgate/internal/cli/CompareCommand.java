package dev.labgate.internal.cli;

import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.stress.report.ComparisonReport;
import dev.labgate.internal.stress.results.Comparison;
import dev.labgate.internal.stress.results.Folder;
import dev.labgate.internal.stress.results.Json;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code labgate compare}: the regression gate. */
@Command(
    name = "compare",
    description = "Test whether campaign B is worse than campaign A, on the same tasks.")
final class CompareCommand extends Subcommand {
  @Parameters(
      index = "0",
      paramLabel = "A",
      description = "The --out directory of the campaign before.")
  private Path before = Path.of("");

  @Parameters(index = "1", paramLabel = "B", description = "That of the campaign after.")
  private Path after = Path.of("");

  @Option(
      names = "--least-effect",
      paramLabel = "RATE",
      description = "The loss of success that is let pass (default: 0.01).")
  private double leastEffect = 0.01;

  @Option(
      names = "--alpha",
      paramLabel = "P",
      description = "The level of significance (default: 0.05).")
  private double alpha = 0.05;

  @Override
  int run() throws IOException {
    GateOptions.requireRange("--least-effect", leastEffect, 0, 1);
    if (!(alpha > 0 && alpha < 1)) {
      throw new BadInput("--alpha must be between 0 and 1");
    }
    Comparison comparison =
        Comparison.of(new Folder(before), new Folder(after), alpha, leastEffect);
    ComparisonReport.of(comparison).lines().forEach(output()::say);
    output().json(Json.tree(comparison));
    return comparison.passed() ? Exit.DONE : Exit.MISSED;
  }
}
