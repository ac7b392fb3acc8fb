package dev.labgate.internal.cli;

import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.files.BenchFile;
import dev.labgate.internal.report.Text;
import dev.labgate.internal.run.RunContext;
import dev.labgate.internal.terminal.CommandFailure;
import dev.labgate.internal.terminal.ExitCode;
import dev.labgate.internal.terminal.Terminal;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/**
 * What every subcommand has. One returns an {@link ExitCode} code, or throws a {@code BadInput} or
 * a {@link CommandFailure}. Only the one that is named is made.
 */
abstract class Subcommand implements Callable<Integer> {
  @Spec private @Nullable CommandSpec spec;

  abstract int run() throws IOException, InterruptedException;

  @Override
  public final Integer call() throws IOException, InterruptedException {
    return run();
  }

  final Terminal output() {
    return root().output();
  }

  /** For a command that speaks a protocol there. {@link #output} then keeps off it. */
  final PrintStream takeStandardOutput() {
    return root().takeStandardOutput();
  }

  /** The bench of {@code --bench}, read and checked. */
  final BenchFile benchFile() {
    return BenchFile.load(benchOption().orElse(BenchFile.REFERENCE));
  }

  /** What {@code --bench} said, if it was given. */
  final Optional<String> benchOption() {
    if (benchesGiven().size() > 1) {
      throw new BadInput("this command takes one --bench");
    }
    return benchesGiven().stream().findFirst().or(this::impliedBench);
  }

  /** Each {@code --bench}, for a command that takes several. */
  final List<String> benchesGiven() {
    return root().benches();
  }

  /** The bench that the subcommand's own options name, for when {@code --bench} does not. */
  Optional<String> impliedBench() {
    return Optional.empty();
  }

  /** The directory of {@code --data}, which may not exist yet. */
  final Path dataDir() {
    return root().dataDir();
  }

  /** Lets another subcommand do this one's work, with the same global options. */
  final int handTo(Subcommand other) throws IOException, InterruptedException {
    other.spec = spec;
    return other.run();
  }

  /** {@code --data} as it was given, for a command that is to be typed; or nothing. */
  final String dataOption() {
    return root().data().map(data -> " --data " + Text.shellWord(data.toString())).orElse("");
  }

  /** What another command needs to name the same bench; empty, or with a leading space. */
  final String benchOptions() {
    return options(benchOption());
  }

  /** What to type to reset this bench's trips. */
  final String resetCommand() {
    return resetCommand(benchOption());
  }

  final RunContext context(BenchFile file, Terminal output) {
    return context(file, benchOption(), output);
  }

  final RunContext context(BenchFile file, Optional<String> bench, Terminal output) {
    return new RunContext(file, bench, options(bench), resetCommand(bench), dataDir(), output);
  }

  private String resetCommand(Optional<String> bench) {
    return "labgate reset --operator NAME" + options(bench) + dataOption();
  }

  private static String options(Optional<String> bench) {
    return bench.map(text -> " --bench " + Text.shellWord(text)).orElse("");
  }

  /** Refuses an option given to the command above this one, where it would be ignored. */
  final void requireOwnOptions() {
    CommandSpec parent = Objects.requireNonNull(spec).parent();
    for (var option : parent.commandLine().getParseResult().matchedOptions()) {
      if (!option.inherited()) {
        throw new BadInput(
            option.longestName()
                + " before '"
                + spec.name()
                + "' would be ignored; see 'labgate "
                + parent.name()
                + " "
                + spec.name()
                + " --help'");
      }
    }
  }

  /** Refuses this command's other options, which would be ignored beside this one. */
  final void requireAlone(String only) {
    for (var option :
        Objects.requireNonNull(spec).commandLine().getParseResult().matchedOptions()) {
      if (!option.inherited() && !option.longestName().equals(only)) {
        throw new BadInput(option.longestName() + " does not go with " + only);
      }
    }
  }

  private Main root() {
    return (Main) Objects.requireNonNull(spec).root().userObject();
  }
}
