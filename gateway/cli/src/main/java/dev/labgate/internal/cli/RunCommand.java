package dev.labgate.internal.cli;

import dev.labgate.api.bench.Bench;
import dev.labgate.interlock.Interlock;
import dev.labgate.internal.agent.AgentFactory;
import dev.labgate.internal.agent.Agents;
import dev.labgate.internal.agent.Target;
import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.files.BenchFile;
import dev.labgate.internal.files.Durations;
import dev.labgate.internal.files.Stage;
import dev.labgate.internal.journal.format.Assignment;
import dev.labgate.internal.journal.recording.Recovery;
import dev.labgate.internal.live.BenchLock;
import dev.labgate.internal.live.EventQueue;
import dev.labgate.internal.live.Latch;
import dev.labgate.internal.live.LiveRun;
import dev.labgate.internal.live.Shutdown;
import dev.labgate.internal.loop.Loop;
import dev.labgate.internal.loop.Plan;
import dev.labgate.internal.loop.RunResult;
import dev.labgate.internal.rig.Rig;
import dev.labgate.internal.rig.SimulatedRun;
import dev.labgate.internal.sim.Fault;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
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
  private static final double USUAL_MAX_TIME_S = 1800;

  @Option(
      names = "--target",
      paramLabel = "T",
      description = "Any of temperature=37,ph=7.4,stir=300,valve=open.")
  private @Nullable String targetText;

  @Mixin RecipeOptions recipeOptions = new RecipeOptions();

  @Option(
      names = "--agent",
      paramLabel = "A",
      description = "model (default), rule, idle or exec:COMMAND.")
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
      names = "--metrics",
      paramLabel = "FILE",
      description = "Keep timers and counters here, in Prometheus's text format.")
  private @Nullable Path metricsPath;

  private @Nullable Recovery resumed;

  /** The run that goes on from a journal. It passes every check that a new one does. */
  static RunCommand resuming(
      Recovery recovery, @Nullable String agent, @Nullable String operator, boolean yes) {
    Assignment asked = recovery.assignment();
    RunCommand run = new RunCommand();
    run.resumed = recovery;
    run.stageText = asked.stage();
    run.agentText = agent;
    run.seed = asked.seed();
    run.faultTexts = asked.faults();
    run.noInterlock = asked.unprotected();
    run.operator = operator;
    run.yes = yes;
    if (asked.recipe() != null) {
      run.recipeOptions.restore(asked.recipe());
    }
    return run;
  }

  @Override
  Optional<String> impliedBench() {
    return resumed == null
        ? recipeOptions.bench()
        : Optional.of(resumed.assignment().benchSource());
  }

  @Override
  int run() throws IOException {
    Stage stage = stage();
    boolean simulated = stage == Stage.SIMULATION;
    recipeOptions.check(simulated, targetText != null || agentText != null);
    // A simulation needs no password or port, so its record does for its bench file.
    BenchFile whole =
        resumed != null && simulated && benchOption().equals(impliedBench())
            ? resumed.benchFile()
            : benchFile();
    BenchFile file = whole.atStage(stage);
    Bench bench = file.bench();
    RecipeRun recipe = recipeOptions.recipe(bench, benchOption(), simulated, output());
    Target target = target(file, simulated && recipe == null);
    double maxTimeS = maxTimeS(recipe);
    List<Fault> faults = faultTexts.stream().map(text -> fault(text, bench)).toList();
    if (!simulated) {
      file.requireFitForRealStage();
    }
    String agent =
        recipe != null ? "recipe" : agentText != null ? agentText : Agents.defaultFor(bench);
    Assignment asked =
        new Assignment(
            stage.word(),
            bench,
            RunJournal.source(benchOption()),
            agent,
            target,
            recipeOptions.text(),
            maxTimeS,
            seed,
            faultTexts,
            noInterlock);
    try (RunJournal journal =
            new RunJournal(dataDir(), asked, file.oversight().secrets(), resumed);
        AgentFactory agents =
            recipe != null
                ? recipe
                : BadInput.whenRefused(
                    () -> Agents.named(agent, bench, file.oversight().secrets()))) {
      RunLog log = new RunLog(output(), bench, !simulated, metricsPath);
      RunReport report = new RunReport(output(), journal.id(), bench, stage.word(), agent, target);
      RunExtras extras = new RunExtras(recipe, recipeOptions.folder(bench, simulated), report);
      Plan plan = new Plan(target).maxTimeS(maxTimeS);
      Candidate candidate =
          recipe != null
              ? Candidate.ofRecipe(recipe.recipe(), whole, dataDir())
              : Candidate.ofAgent(agent, whole, dataDir());
      try (Staging staging = new Staging(stage, candidate, benchOptions(), output(), report)) {
        staging.aim(plan, target, recipe);
        return simulated
            ? simulate(bench, agents, plan, faults, log, report, extras, journal, staging)
            : drive(bench, agents, plan, log, report, extras, journal, staging);
      }
    }
  }

  private Target target(BenchFile file, boolean demonstration) {
    if (resumed != null) {
      return resumed.assignment().target();
    }
    return targetText != null
        ? Targets.parse(targetText, file)
        : demonstration ? Targets.demonstration(file.bench()) : Target.NONE;
  }

  private double maxTimeS(@Nullable RecipeRun recipe) {
    if (resumed != null) {
      return resumed.assignment().maxTimeS();
    }
    double seconds =
        maxTime != null
            ? Durations.seconds(maxTime)
            : recipe != null ? recipe.longestS() : USUAL_MAX_TIME_S;
    if (seconds <= 0) {
      throw new BadInput("--max-time must be above 0");
    }
    return seconds;
  }

  private Stage stage() {
    Stage stage = Stage.named(stageText);
    if (stage != Stage.SIMULATION && noInterlock) {
      throw new BadInput("--no-interlock is for the simulation stage alone");
    } else if (stage == Stage.SHADOW && resumed != null) {
      throw new BadInput(
          "a shadow run cannot be resumed, since its simulated vessel ended with it; start another");
    } else if (stage != Stage.SIMULATION && !faultTexts.isEmpty()) {
      throw new BadInput(
          "--fault cannot break a real device. To try faults over real links, give them to 'labgate emulate --out DIR', and run on DIR/bench.yaml");
    }
    return stage;
  }

  private static Fault fault(String text, Bench bench) {
    return BadInput.whenRefused(
        () -> {
          Fault fault = Fault.parse(text);
          fault.check(bench);
          return fault;
        });
  }

  private int simulate(
      Bench bench,
      AgentFactory agents,
      Plan plan,
      List<Fault> faults,
      RunLog log,
      RunReport report,
      RunExtras extras,
      RunJournal journal,
      Staging staging)
      throws IOException {
    Rig rig = new Rig(bench, seed).faults(faults).onEvent(log).onEvent(staging::see);
    staging.admit();
    journal.simulate(
        rig,
        resumed == null
            ? ""
            : Operators.approval(operator, yes, "Go on with this simulation?", output()));
    report.heading(
        "seed "
            + seed
            + (noInterlock ? ", NO INTERLOCK" : "")
            + faults.stream().map(fault -> ", fault " + fault).collect(Collectors.joining()),
        Interlock.hazards(bench));
    try (Shutdown shutdown = new Shutdown(List.of())) {
      extras.watch(plan, rig.simulator().truth(), Runnable::run);
      staging.begin(plan, journal.writer(), !noInterlock, "", Runnable::run);
      Loop loop =
          (noInterlock ? rig.unprotected() : rig)
              .start(journal.agent(agents), journal.plan(plan).onStep(log::step));
      shutdown.onSignal(() -> loop.cancel(Shutdown.REASON));
      SimulatedRun run = rig.finish();
      agents.close();
      log.finish();
      report.truth(seed, run, rig.simulator().truth().extremes());
      extras.finish(run.run());
      staging.finish(run.run(), run.safe());
      journal.end(report, run.run());
      shutdown.setExitCode(RunReport.exitCode(run.run()));
      return report.print(run.run());
    }
  }

  private int drive(
      Bench bench,
      AgentFactory agents,
      Plan plan,
      RunLog log,
      RunReport report,
      RunExtras extras,
      RunJournal journal,
      Staging staging)
      throws IOException {
    Latch latch = new Latch(dataDir(), bench.name(), staging.stage().drives());
    if (!latch.trips().isEmpty()) {
      return report.refuseLatched(latch.trips(), resetCommand());
    }
    report.heading(
        staging.stage().drives() ? "REAL DEVICES" : "real sensors, simulated commands",
        Interlock.hazards(bench));
    staging.admit();
    String approver = approver(staging.stage(), bench, report);
    latch.requireWritable();
    try (Shutdown shutdown = new Shutdown(bench.devices())) {
      LiveRun live = new LiveRun(bench, latch).serving(extras.handlers());
      EventQueue queue = new EventQueue("log", log);
      extras.watch(plan, null, queue::later);
      RunResult result;
      try (queue;
          BenchLock.Held held = Claims.take(bench)) {
        journal.drive(live, approver);
        staging.begin(plan, journal.writer(), true, approver, queue::later);
        staging.join(live, seed);
        result =
            live.run(
                journal.agent(agents),
                journal.plan(plan).onStep(step -> queue.later(() -> log.step(step))),
                queue,
                held,
                shutdown);
      }
      agents.close();
      shutdown.exitSoon(RunReport.exitCode(result));
      log.finish();
      if (queue.lost() > 0) {
        report.note(
            queue.lost()
                + " events are missing from the output and the metrics, which could not keep up.");
      }
      if (!result.trips().isEmpty() && staging.stage().drives()) {
        report.note(
            live.latchFailure()
                .map(why -> "THE TRIP MAY NOT BE LATCHED: " + why)
                .orElse("The trip is latched. Once its cause is gone: " + resetCommand()));
      }
      extras.finish(result);
      staging.finish(result, true);
      journal.end(report, result);
      return report.print(result);
    }
  }

  /** Who starts the run. Only a shadow or a newly started autonomous one needs nobody. */
  private String approver(Stage stage, Bench bench, RunReport report) throws IOException {
    if (stage != Stage.SUPERVISED && resumed == null) {
      return operator == null ? "" : Operators.checked(operator);
    }
    String question =
        (resumed == null ? "Start" : "Go on with")
            + " this run on the real bench '"
            + bench.name()
            + "'?";
    String approver = Operators.approval(operator, yes, question, output());
    report.approvedBy(approver);
    return approver;
  }
}
