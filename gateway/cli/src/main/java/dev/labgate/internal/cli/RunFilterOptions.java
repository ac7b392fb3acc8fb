package dev.labgate.internal.cli;

import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.journal.RunLabels;
import dev.labgate.internal.journal.catalog.RunFilter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which of the journal's runs a command is about. */
final class RunFilterOptions {
  @Option(
      names = "--search",
      paramLabel = "WORDS",
      description =
          "Only runs with all these in their id, name, sample, tags, parameters or results.")
  private @Nullable String words;

  @Option(names = "--sample", paramLabel = "ID", description = "Only runs of this sample.")
  private @Nullable String sample;

  @Option(
      names = "--tag",
      paramLabel = "KEY=VALUE",
      description = "Only runs with this tag. May be repeated.")
  List<String> tags = new ArrayList<>();

  @Option(names = "--outcome", paramLabel = "O", description = "Only runs that ended so.")
  private @Nullable String outcome;

  @Option(names = "--recipe", paramLabel = "NAME", description = "Only runs of this recipe.")
  private @Nullable String recipe;

  @Option(names = "--stage", paramLabel = "S", description = "Only runs at this stage.")
  private @Nullable String stage;

  @Option(names = "--last", paramLabel = "N", description = "Only the latest N.")
  int last = Integer.MAX_VALUE;

  /** With the bench of the command's {@code --bench}, if it was given. */
  RunFilter filter(Subcommand command) {
    if (last < 1) {
      throw new BadInput("--last must be 1 or more");
    }
    String bench =
        command.benchOption().map(given -> command.benchFile().bench().name()).orElse(null);
    return new RunFilter(
        words, sample, RunLabels.pairs("--tag", tags), outcome, recipe, bench, stage);
  }
}
