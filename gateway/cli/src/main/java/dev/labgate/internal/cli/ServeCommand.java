package dev.labgate.internal.cli;

import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.files.BenchFile;
import dev.labgate.internal.files.Numbers;
import dev.labgate.internal.files.Stage;
import dev.labgate.internal.live.Shutdown;
import dev.labgate.internal.live.Threads;
import dev.labgate.internal.run.RunContext;
import dev.labgate.internal.serve.ApiListener;
import dev.labgate.internal.serve.ServeOptions;
import dev.labgate.internal.serve.ServeProcess;
import dev.labgate.internal.terminal.ExitCode;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "serve",
    sortOptions = false,
    description =
        "Watch one or more benches in and between runs, with a console and an HTTP API. With no options: the simulator.")
final class ServeCommand extends Subcommand {
  private static final double USUAL_SPEED = 10;

  @Option(
      names = "--stage",
      paramLabel = "S",
      description =
          "simulation (default); shadow, to read the real sensors; supervised or autonomous, to drive the real devices.")
  String stageText = Stage.SIMULATION.word();

  @Option(
      names = "--speed",
      paramLabel = "N",
      description = "Simulated seconds to a real one, from 1 to 1000 (default: 10).")
  private @Nullable String speed;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "Of the simulator's noise (default: 1).")
  long seed = 1;

  @Option(
      names = "--until-input-ends",
      description =
          "Simulation only. End when standard input does, so as not to outlive the program that started this.")
  boolean untilInputEnds;

  @Mixin PlantOption plant = new PlantOption();

  @Option(
      names = "--agent",
      paramLabel = "A",
      description =
          "Offer this agent too, such as exec:COMMAND or llm:FILE. May be repeated; the first is the default.")
  List<String> agents = new ArrayList<>();

  @Option(
      names = "--recipe",
      paramLabel = "FILE",
      description = "Offer this recipe too. May be repeated.")
  List<String> recipes = new ArrayList<>();

  @Option(
      names = "--changeover",
      paramLabel = "[BENCH=]RECIPE",
      description = "Renews a real vessel between two runs of the queue, in place of a person.")
  List<String> changeovers = new ArrayList<>();

  @Mixin AccessOptions access = new AccessOptions();

  @Override
  int run() throws IOException, InterruptedException {
    Stage stage = Stage.named(stageText);
    if (speed != null && stage != Stage.SIMULATION) {
      throw new BadInput("--speed is for the simulation stage alone");
    }
    if (untilInputEnds) {
      if (stage != Stage.SIMULATION) {
        throw new BadInput("--until-input-ends is for the simulation stage alone");
      }
      Threads.start("input", ServeCommand::exitAtEndOfInput);
    }
    plant.requireSimulation(stage);
    if (plant.given() && benchesGiven().size() > 1) {
      throw new BadInput("a plant file describes one bench, so --plant goes with one --bench");
    }
    double pace = speed == null ? USUAL_SPEED : Numbers.parse(speed);
    List<RunContext> contexts =
        benchesGiven().size() <= 1
            ? List.of(context(plant.on(benchFile()), output()))
            : benchesGiven().stream()
                .map(bench -> context(BenchFile.load(bench), Optional.of(bench), output()))
                .toList();
    try (ApiListener listening = access.check(dataDir(), System.getenv())) {
      return new ServeProcess(
              contexts,
              new ServeOptions(stage, seed, pace, agents, recipes, changeovers, untilInputEnds),
              listening)
          .untilSignalled();
    }
  }

  private static void exitAtEndOfInput() {
    try {
      System.in.transferTo(OutputStream.nullOutputStream());
    } catch (IOException broken) {
      // An input that cannot be read has ended too.
    }
    Shutdown.exit(ExitCode.DONE);
  }
}
