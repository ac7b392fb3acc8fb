package dev.labgate.internal.cli;

import dev.labgate.internal.agent.Target;
import dev.labgate.internal.client.GatewayClient;
import dev.labgate.internal.client.GatewayRefusal;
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
import dev.labgate.internal.serve.PrivateSimulator;
import dev.labgate.internal.terminal.CommandFailure;
import dev.labgate.internal.terminal.ExitCode;
import java.io.IOException;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/**
 * {@code labgate mcp}: the client on standard input and output is the agent of one run, or gives
 * goals to a gateway.
 */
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
      names = "--url",
      paramLabel = "URL",
      description =
          "Attach to this 'labgate serve', with an agent's token in LABGATE_TOKEN. Its runs then outlast the client.")
  private @Nullable String url;

  @Option(
      names = "--recipe",
      paramLabel = "FILE",
      description = "Offer this recipe too, in a simulation. May be repeated.")
  List<String> recipes = new ArrayList<>();

  @Mixin PlantOption plant = new PlantOption();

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
    if (url != null) {
      return attach(url, protocol);
    }
    RunRequest request = request();
    plant.requireSimulation(request.stage);
    BenchFile file = plant.on(benchFile());
    boolean goals = request.simulated() && targetText == null && faultTexts.isEmpty();
    if (!goals && !recipes.isEmpty()) {
      throw new BadInput(
          "--recipe goes with neither --stage, --target nor --fault; for recipes on a real bench, attach to 'labgate serve' with --url");
    }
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
        PrivateSimulator simulator =
            goals ? new PrivateSimulator(context(file, output()), seed, recipes) : null;
        ToolServer server =
            ToolServer.ofRun(
                terms,
                simulator == null ? null : simulator::client,
                System.in,
                protocol,
                realTime)) {
      request.agents = bench -> server.agents();
      request.onPlan = server::join;
      int exitCode;
      try (SingleRun run = new SingleRun(request, context(file, output()))) {
        server.start(Recording.version());
        exitCode = run.run();
      }
      server.awaitLeaving();
      return server.handedOver() ? ExitCode.DONE : exitCode;
    }
  }

  private int attach(String address, PrintStream protocol) throws InterruptedException {
    requireAlone("--url");
    String token = System.getenv().getOrDefault("LABGATE_TOKEN", "").strip();
    if (token.isEmpty()) {
      throw new BadInput(
          "--url needs a token in LABGATE_TOKEN; make one with 'labgate tokens add NAME --role agent'");
    }
    GatewayClient gateway =
        new GatewayClient(address, token, GatewayOptions.benchName(benchOption()));
    try (ToolServer server = ToolServer.attached(gateway, System.in, protocol)) {
      server.start(Recording.version());
      server.awaitLeaving();
      return ExitCode.DONE;
    } catch (GatewayRefusal refused) {
      throw new BadInput(String.valueOf(refused.getMessage()));
    } catch (IOException silent) {
      throw new CommandFailure(ExitCode.UNREACHABLE, "no gateway answered at " + gateway.url());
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
