package dev.labgate.internal.cli;

import dev.labgate.internal.files.BenchFile;
import dev.labgate.internal.files.Stage;
import dev.labgate.internal.journal.recording.Recovery;
import dev.labgate.internal.run.RecipeChoice;
import dev.labgate.internal.run.RunRequest;
import dev.labgate.internal.run.SingleRun;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "run",
    sortOptions = false,
    modelTransformer = FaultHelp.class,
    description =
        "Take a bench to a target, or through a recipe. With no options: a demonstration on the simulator.")
final class RunCommand extends Subcommand {
  @Option(
      names = "--target",
      paramLabel = "T",
      description =
          "Any of temperature=37,ph=7.4,stir=300,valve=open. A number may have its own band: ph=7.4+/-0.02.")
  private @Nullable String targetText;

  @Option(
      names = "--goal",
      paramLabel = "TEXT",
      description = "A task in plain words, which a language model turns into targets.")
  private @Nullable String goal;

  @Option(
      names = "--recipe",
      paramLabel = "FILE",
      description =
          "A recipe file, or a built-in recipe's name. The bench it names is the default.")
  private @Nullable String recipePath;

  @Option(
      names = "--set",
      paramLabel = "NAME=VALUE",
      description = "A parameter of the recipe, such as duration=8h. May be repeated.")
  List<String> settings = new ArrayList<>();

  @Option(
      names = "--rehearse",
      description =
          "Simulate the recipe for its duration, reagent and vetoes, with every question taken as answered.")
  boolean rehearse;

  @Option(
      names = "--report",
      paramLabel = "DIR",
      description = "Write plots, time in band and the data as CSV here.")
  private @Nullable Path reportDir;

  @Mixin LabelOptions labels = new LabelOptions();

  private final RecipeChoice recipeOptions = new RecipeChoice();

  @Option(
      names = "--agent",
      paramLabel = "A",
      description = "model (default), rule, llm, llm:PROMPT, idle or exec:COMMAND.")
  private @Nullable String agentText;

  @Option(
      names = "--stage",
      paramLabel = "S",
      description =
          "simulation (default); shadow, to read the real sensors; supervised or autonomous, to drive the real devices.")
  String stageText = Stage.SIMULATION.word();

  @Option(
      names = "--max-time",
      paramLabel = "TIME",
      description =
          "Fail the run after this long (default: 30m, or the sum of a recipe's time-outs).")
  private @Nullable String maxTime;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "Of the simulator's noise (default: 1).")
  long seed = 1;

  @Mixin PlantOption plant = new PlantOption();

  @Option(
      names = "--fault",
      paramLabel = "F",
      description = "A simulated fault, such as timeout:ph-meter@20s; see below. May be repeated.")
  List<String> faultTexts = new ArrayList<>();

  @Option(names = "--no-interlock", description = "Let every command through, in simulation only.")
  boolean noInterlock;

  @Option(names = "--operator", paramLabel = "NAME", description = "Who approves a supervised run.")
  private @Nullable String operator;

  @Option(names = "--yes", description = "That person approves the start, with no prompt.")
  boolean yes;

  @Option(
      names = "--fresh-vessel",
      description = "The real vessel has been renewed, so earlier doses no longer fill it.")
  boolean freshVessel;

  @Option(
      names = "--metrics",
      paramLabel = "FILE",
      description = "Keep timers and counters here, in Prometheus's text format.")
  private @Nullable Path metricsPath;

  private @Nullable RunRequest resumed;

  static RunCommand resuming(
      Recovery recovery,
      @Nullable String agent,
      @Nullable String operator,
      boolean yes,
      @Nullable Path reportDir) {
    RunCommand run = new RunCommand();
    run.resumed = RunRequest.resuming(recovery, agent);
    run.resumed.recipe.reportDir = reportDir;
    run.operator = operator;
    run.yes = yes;
    return run;
  }

  @Override
  Optional<String> impliedBench() {
    return resumed == null || resumed.resumed == null
        ? recipeOptions.bench()
        : Optional.of(resumed.resumed.assignment().benchSource());
  }

  @Override
  int run() throws IOException {
    RunRequest request = resumed != null ? resumed : request();
    request.operator = operator;
    request.yes = yes;
    plant.requireSimulation(request.stage);
    request.check();
    // A simulation needs no password or port, so its record does for its bench file.
    BenchFile file =
        request.resumed != null && request.simulated() && benchOption().equals(impliedBench())
            ? request.resumed.benchFile()
            : benchFile();
    file =
        request.resumed == null
            ? plant.on(file)
            : file.playedBy(request.resumed.assignment().plant());
    try (SingleRun run = new SingleRun(request, context(file, output()))) {
      return run.run();
    }
  }

  private RunRequest request() {
    RunRequest request = new RunRequest();
    request.stage = Stage.named(stageText);
    request.targetText = targetText;
    request.goal = goal;
    request.labels = labels.labels();
    recipeOptions.choose(recipePath, settings);
    recipeOptions.rehearse = rehearse;
    recipeOptions.reportDir = reportDir;
    request.recipe = recipeOptions;
    request.agent = agentText;
    request.maxTime = maxTime;
    request.seed = seed;
    request.freshVessel = freshVessel;
    request.faults = faultTexts;
    request.noInterlock = noInterlock;
    request.metrics = metricsPath;
    return request;
  }
}
