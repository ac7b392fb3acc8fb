package dev.labgate.internal.cli;

import dev.labgate.internal.journal.RunLabels;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What to call a new run, so that it can be found again. */
final class LabelOptions {
  @Option(names = "--sample", paramLabel = "ID", description = "The sample that the run is of.")
  private @Nullable String sample;

  @Option(
      names = "--tag",
      paramLabel = "KEY=VALUE",
      description = "A tag to find the run by, such as buffer=tris. May be repeated.")
  List<String> tags = new ArrayList<>();

  RunLabels labels() {
    return new RunLabels(sample, RunLabels.pairs("--tag", tags));
  }
}
