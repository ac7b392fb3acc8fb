package dev.labgate.internal.cli;

import dev.labgate.internal.agent.Target;
import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.files.BenchFile;
import dev.labgate.internal.files.Durations;
import dev.labgate.internal.files.Stage;
import dev.labgate.internal.journal.recording.Recording;
import dev.labgate.internal.live.MachineClock;
import dev.labgate.internal.live.ThreadScheduler;
import dev.labgate.internal.mcp.McpOptions;
import dev.labgate.internal.mcp.ToolServer;
import dev.labgate.internal.run.RunRequest;
import dev.labgate.internal.run.SingleRun;
import java.io.IOException;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code labgate mcp}: one run, whose agent is the client on standard input and output. */
@Command(
    name = "mcp",
    sortOptions = false,
    modelTransformer = FaultHelp.class,
    description =
        "Give an assistant the bench as tools of the Model Context Protocol, on standard input and output.")
final class McpCommand extends Subcommand {
  private static final double USUAL_SILENCE_S = 300;
  private static final double LONGEST_SILENCE_S = 86_400;

  @Option(
      names = "--stage",
      paramLabel = "S",
      description = "simulation (default), shadow or supervised.")
  String stageText = Stage.SIMULATION.word();

  @Option(
      names = "--target",
      paramLabel = "T",
      description = "End the run once this has been reached and held (default: none).")
  private @Nullable String targetText;

  @Option(
      names = "--max-time",
      paramLabel = "TIME",
      description = "End the run after this long on the bench's clock (default: 8h).")
  String maxTime = "8h";

  @Option(
      names = "--silence",
      paramLabel = "TIME",
      description =
          "End the run if no tool is called for this long (default: 5m; no limit in simulation).")
  private @Nullable String silence;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "Of the simulator's noise (default: 1).")
  long seed = 1;

  @Option(
      names = "--fault",
      paramLabel = "F",
      description = "A simulated fault; see below. May be repeated.")
  List<String> faultTexts = new ArrayList<>();

  @Option(names = "--operator", paramLabel = "NAME", description = "Who approves a supervised run.")
  private @Nullable String operator;

  @Option(names = "--yes", description = "That person approves the start, and nothing else.")
  boolean yes;

  @Option(
      names = "--fresh-vessel",
      description = "The real vessel has been renewed, so earlier doses no longer fill it.")
  boolean freshVessel;

  @Mixin LabelOptions labels = new LabelOptions();

  @Override
  int run() throws IOException, InterruptedException {
    PrintStream protocol = takeStandardOutput();
    RunRequest request = request();
    BenchFile file = benchFile();
    BenchFile staged = file.atStage(request.stage);
    McpOptions terms =
        new McpOptions(
            staged.bench(),
            request.stage,
            request.target(staged, false),
            request.maxTimeS(null),
            silenceS(request.simulated()));
    try (ThreadScheduler realTime =
            ThreadScheduler.start(
                "mcp-time", new MachineClock(), bug -> output().warn("labgate: " + bug));
        ToolServer server = new ToolServer(terms, System.in, protocol, realTime)) {
      request.agents = bench -> server.agents();
      request.onPlan = server::join;
      int exitCode;
      try (SingleRun run = new SingleRun(request, context(file, output()))) {
        server.start(Recording.version());
        exitCode = run.run();
      }
      server.awaitLeaving();
      return exitCode;
    }
  }

  private RunRequest request() {
    RunRequest request = new RunRequest();
    request.stage = Stage.named(stageText);
    if (request.stage == Stage.AUTONOMOUS) {
      throw new BadInput(
          "labgate cannot tell one client from another, so none can qualify to run autonomously; use --stage supervised");
    } else if (request.stage == Stage.SUPERVISED && (operator == null || !yes)) {
      throw new BadInput(
          "a supervised run needs a named person's approval: give --operator NAME --yes");
    }
    request.agent = "mcp";
    request.labels = labels.labels();
    request.target = targetText == null ? Target.NONE : null;
    request.targetText = targetText;
    request.maxTime = maxTime;
    request.seed = seed;
    request.freshVessel = freshVessel;
    request.faults = faultTexts;
    request.operator = operator;
    request.yes = yes;
    return request;
  }

  private double silenceS(boolean simulated) {
    if (silence == null) {
      return simulated ? Double.POSITIVE_INFINITY : USUAL_SILENCE_S;
    }
    double seconds = Durations.seconds(silence);
    if (seconds < 1 || seconds > LONGEST_SILENCE_S) {
      throw new BadInput("--silence must be from 1s to 24h");
    }
    return seconds;
  }
}
