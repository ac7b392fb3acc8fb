package dev.labgate.internal.cli;

import dev.labgate.api.driver.Tap;
import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.files.Names;
import dev.labgate.internal.live.BenchIndex;
import dev.labgate.internal.live.MachineClock;
import dev.labgate.internal.live.Shutdown;
import dev.labgate.internal.live.UserDirectories;
import dev.labgate.internal.live.WireTrace;
import dev.labgate.internal.terminal.CommandFailure;
import dev.labgate.internal.terminal.ExitCode;
import dev.labgate.internal.terminal.Terminal;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code labgate} command: its global options, and how every subcommand ends. */
@Command(
    name = "labgate",
    description = "Runs an agent on a wet-lab bench, real or simulated, behind a safety interlock.",
    exitCodeList = {
      "0:done",
      "1:target missed, gate failed or reading bad",
      "2:bad usage or input",
      "3:interlock tripped",
      "4:a device, service or gateway could not be reached, or the bench is held"
    })
public final class Main {
  @Option(
      names = "--bench",
      paramLabel = "FILE",
      scope = ScopeType.INHERIT,
      description =
          "A bench file, or a built-in bench's name (default: reference). serve takes several.")
  private List<String> benches = new ArrayList<>();

  @Option(
      names = "--data",
      paramLabel = "DIR",
      scope = ScopeType.INHERIT,
      description =
          "Where the journal and latched trips are kept (default: LABGATE_DATA, or your user's data directory).")
  private @Nullable Path data;

  @Option(
      names = "--json",
      scope = ScopeType.INHERIT,
      description = "Print one JSON document on standard output, and all else on standard error.")
  boolean json;

  @Option(
      names = "--trace",
      scope = ScopeType.INHERIT,
      description = "Show the bytes to and from real devices, with times, on standard error.")
  boolean trace;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(names = "--version", versionHelp = true, description = "Show the version.")
  boolean version;

  private Terminal output;

  Main(Terminal output) {
    this.output = output;
  }

  public static void main(String[] args) {
    PrintStream out =
        new PrintStream(new FileOutputStream(FileDescriptor.out), false, StandardCharsets.UTF_8);
    PrintStream err =
        new PrintStream(new FileOutputStream(FileDescriptor.err), true, StandardCharsets.UTF_8);
    System.setOut(err); // What a library prints must not land in the JSON.
    Locale.setDefault(Locale.ROOT);
    // The launcher tells: Java cannot ask about standard error alone.
    Shutdown.exit(execute(out, err, Boolean.getBoolean("labgate.terminal"), args));
  }

  static int execute(PrintStream out, PrintStream err, boolean terminal, String... args) {
    // Looked for by hand, since a command line that does not parse is answered in JSON too.
    return new Main(new Terminal(out, err, List.of(args).contains("--json"), terminal))
        .execute(args);
  }

  private int execute(String... args) {
    if (args.length == 1 && (args[0].equals("--help") || args[0].equals("-h"))) {
      return showOverview();
    }
    StringWriter usage = new StringWriter();
    CommandLine line =
        commandLine(List.of(args)::contains)
            .setExpandAtFiles(false)
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setColorScheme(CommandLine.Help.defaultColorScheme(CommandLine.Help.Ansi.OFF))
            .setUsageHelpWidth(HelpOverview.WIDTH)
            .setOut(new PrintWriter(usage))
            .setParameterExceptionHandler((e, unused) -> fail(output, e))
            .setExecutionExceptionHandler((e, command, parsed) -> fail(output, e));
    line.setExecutionStrategy(
        parsed -> {
          if (parsed.isVersionHelpRequested()) {
            String number =
                Objects.requireNonNullElse(
                    Main.class.getPackage().getImplementationVersion(), "(unpackaged)");
            output.say("labgate " + number);
            output.json(Map.of("version", number));
            return ExitCode.DONE;
          }
          if (!parsed.hasSubcommand() && parsed.isUsageHelpRequested()) {
            return showOverview();
          } else if (!parsed.hasSubcommand()) {
            HelpOverview.lines().forEach(output::warn);
            return fail(
                output, new BadInput("name a command; 'labgate run' starts a demonstration"));
          }
          if (Stream.of(args).anyMatch(arg -> arg.toLowerCase(Locale.ROOT).contains("exec:"))) {
            BenchIndex.ofMachine().withholdSecretsOfAllBenches();
          }
          if (!trace) {
            return new CommandLine.RunLast().execute(parsed);
          }
          try (WireTrace bytes = new WireTrace(new MachineClock(), text -> output.warn(text))) {
            Tap.listen(bytes);
            return new CommandLine.RunLast().execute(parsed);
          } finally {
            Tap.listen(null);
          }
        });
    int code;
    try {
      code = line.execute(args);
    } catch (
        Error
            e) { // Out of memory or a missing class: other threads must not keep the process alive.
      code = fail(output, e);
    }
    usage.toString().lines().forEach(output::say);
    output.json(Map.of("exit_code", code));
    return code;
  }

  private int showOverview() {
    for (String line : HelpOverview.lines()) {
      output.say(line);
    }
    return ExitCode.DONE;
  }

  /** With only the commands whose names are {@code wanted}. */
  CommandLine commandLine(Predicate<String> wanted) {
    CommandLine line = new CommandLine(this);
    for (Class<?> type : HelpOverview.commands()) {
      if (wanted.test(nameOf(type))) {
        line.addSubcommand(
            new CommandLine(type)); // Given the class, picocli skips its transformer.
      }
    }
    return line;
  }

  private static String nameOf(Class<?> command) {
    return command.getAnnotation(Command.class).name();
  }

  Terminal output() {
    return output;
  }

  /** Hands standard output over to a protocol. From now on all else goes to standard error. */
  PrintStream takeStandardOutput() {
    PrintStream out = output.data();
    output = output.aside();
    return out;
  }

  List<String> benches() {
    return benches;
  }

  Optional<Path> data() {
    return Optional.ofNullable(data);
  }

  Path dataDir() {
    return data().orElseGet(UserDirectories::data);
  }

  private static int fail(Terminal output, Throwable cause) {
    Map<String, Object> document = new LinkedHashMap<>();
    String message = String.valueOf(cause.getMessage());
    int code = ExitCode.BAD_INPUT;
    if (cause instanceof CommandFailure failure) {
      code = failure.exitCode();
    } else if (cause instanceof ParameterException usage) {
      message = explain(usage);
    } else if (cause instanceof IOException) {
      message =
          "a file could not be used: " + message + " (" + cause.getClass().getSimpleName() + ")";
    } else if (!(cause instanceof BadInput)) {
      code = ExitCode.MISSED;
      message = "internal error: " + cause + ". Set LABGATE_DEBUG=1 to see where.";
      if (System.getenv("LABGATE_DEBUG") != null) {
        Stream.of(cause.getStackTrace()).forEach(frame -> output.warn("  at " + frame));
      }
    }
    document.put("error", message);
    document.put("exit_code", code);
    if (cause instanceof BadInput input) {
      input.place().ifPresent(place -> document.put("place", place));
    }
    output.warn("labgate: " + message);
    if (cause instanceof CommandFailure failure) {
      failure.lines().forEach(output::warn);
      document.putAll(failure.facts());
    }
    output.json(document);
    return code;
  }

  private static String explain(ParameterException e) {
    CommandLine command = e.getCommandLine();
    if (e instanceof UnmatchedArgumentException unmatched && !unmatched.getUnmatched().isEmpty()) {
      String typed = unmatched.getUnmatched().get(0);
      if (unmatched.isUnknownOption()) {
        List<String> options =
            command.getCommandSpec().options().stream()
                .map(option -> option.longestName())
                .toList();
        return "unknown option " + Names.quote(typed) + ". " + Names.hint(typed, options);
      }
      Collection<String> names =
          command.getParent() == null
              ? HelpOverview.commands().stream().map(Main::nameOf).toList()
              : command.getSubcommands().keySet();
      if (!names.isEmpty()) {
        return "unknown command " + Names.quote(typed) + ". " + Names.hint(typed, names);
      }
    }
    return e.getMessage() + ". See '" + command.getCommandSpec().qualifiedName() + " --help'.";
  }
}
