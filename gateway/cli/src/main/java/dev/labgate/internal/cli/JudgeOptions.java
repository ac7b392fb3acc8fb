package dev.labgate.internal.cli;

import dev.labgate.internal.exam.text.Judge;
import dev.labgate.internal.exam.text.Reasons;
import picocli.CommandLine.Option;

/** Which judge is meant, and which labelled set it answers to. */
final class JudgeOptions {
  @Option(
      names = "--judge-prompt",
      paramLabel = "FILE",
      description = "The judge's prompt (default: standard).")
  private String prompt = "standard";

  @Option(
      names = "--labelled",
      paramLabel = "FILE",
      description = "The labelled reasons that the judge is measured on (default: standard).")
  private String labelled = "standard";

  Judge judge() {
    return Judge.of(System.getenv(), Judge.Rubric.load(prompt));
  }

  Reasons reasons() {
    return Reasons.load(labelled);
  }
}
