package dev.labgate.internal.cli;

import dev.labgate.internal.files.BenchFile;
import java.nio.file.Path;
import java.util.Optional;

/**
 * Where a run takes place, and who hears of it.
 *
 * @param file as it was loaded, with no stage's envelope laid over it
 * @param benchOptions what names the bench on a command line
 */
record RunSite(
    BenchFile file,
    Optional<String> benchOption,
    String benchOptions,
    String resetCommand,
    Path dataDir,
    Output output) {
  RunSite heardBy(Output other) {
    return new RunSite(file, benchOption, benchOptions, resetCommand, dataDir, other);
  }

  static RunSite of(Subcommand command, BenchFile file, Output output) {
    return new RunSite(
        file,
        command.benchOption(),
        command.benchOptions(),
        command.resetCommand(),
        command.dataDir(),
        output);
  }
}
