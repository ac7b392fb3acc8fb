package dev.labgate.internal.run;

import dev.labgate.api.bench.Bench;
import dev.labgate.internal.agent.AgentFactory;
import dev.labgate.internal.agent.Agents;
import dev.labgate.internal.agent.Target;
import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.files.BenchFile;
import dev.labgate.internal.files.Durations;
import dev.labgate.internal.files.Stage;
import dev.labgate.internal.journal.RunLabels;
import dev.labgate.internal.journal.format.RecordedTask;
import dev.labgate.internal.journal.recording.Recovery;
import dev.labgate.internal.loop.Plan;
import dev.labgate.internal.sim.Fault;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One run as it was asked for, for a {@link RecordedRun}. What is left null takes its default. */
public final class RunRequest {
  private static final double USUAL_MAX_TIME_S = 1800;

  public Stage stage = Stage.SIMULATION;

  /** As typed. */
  public @Nullable String targetText;

  /** In place of the text. With neither, a simulation takes the demonstration's. */
  public @Nullable Target target;

  /** A task in plain words, in place of a target or a recipe. */
  public @Nullable String goal;

  public RecipeChoice recipe = new RecipeChoice();

  /** The agent's name, as the journal and the stage's evidence have it. */
  public @Nullable String agent;

  /** Makes the agent for the stage's bench, in place of the one that the name stands for. */
  public @Nullable Function<Bench, AgentFactory> agents;

  public RunLabels labels = RunLabels.NONE;

  /** The run whose task this one repeats. */
  public @Nullable String rerunOf;

  public @Nullable String maxTime;
  public long seed = 1;
  public List<String> faults = List.of();
  public boolean noInterlock;
  public @Nullable String operator;
  public boolean yes;

  /** Whether the person who starts it says that the vessel is as the bench file describes it. */
  public boolean freshVessel;

  public @Nullable Path metrics;
  public @Nullable Recovery resumed;

  /** Whether a simulation waits for approvals, rather than taking them as given. */
  public boolean attended;

  /** Whether a signal cancels the run. Off where something else answers for the process. */
  public boolean ownsProcess = true;

  /** The real bench beside which a simulation runs, and from which its agent is kept. */
  public @Nullable BenchFile beside;

  /** May add an end condition and listeners, before the run begins. */
  public Consumer<Plan> onPlan = plan -> {};

  /** The run that goes on from a journal. It passes every check that a new one does. */
  public static RunRequest resuming(Recovery recovery, @Nullable String agent) {
    RunRequest request = repeating(recovery.assignment());
    request.stage = Stage.named(recovery.assignment().stage());
    request.resumed = recovery;
    request.labels = recovery.assignment().labels();
    request.rerunOf = recovery.assignment().rerunOf();
    request.agent = agent;
    return request;
  }

  /** The same task, for the simulator. */
  public static RunRequest repeating(RecordedTask asked) {
    RunRequest request = new RunRequest();
    request.target = asked.target();
    request.goal = asked.goal();
    request.seed = asked.seed();
    request.faults = asked.faults();
    request.noInterlock = asked.unprotected();
    if (asked.recipe() != null) {
      request.recipe.restore(asked.recipe());
    }
    return request;
  }

  public boolean simulated() {
    return stage == Stage.SIMULATION;
  }

  /** Refuses what does not go together, and reads the recipe. Needs no bench. */
  public void check() {
    if (!simulated() && noInterlock) {
      throw new BadInput("--no-interlock is for the simulation stage alone");
    } else if (stage == Stage.SHADOW && resumed != null) {
      throw new BadInput(
          "a shadow run cannot be resumed, since its simulated vessel ended with it; start another");
    } else if (freshVessel && operator == null && stage == Stage.AUTONOMOUS) {
      throw new BadInput("--fresh-vessel needs --operator NAME, who has renewed the vessel");
    } else if (!simulated() && !faults.isEmpty()) {
      throw new BadInput(
          "--fault cannot break a real device. To try faults over real links, give them to 'labgate emulate --out DIR', and run on DIR/bench.yaml");
    }
    if (goal != null && (targetText != null || recipe.given())) {
      throw new BadInput("--goal is the whole task, so it goes with neither --target nor --recipe");
    }
    recipe.check(simulated(), targetText != null || agent != null);
  }

  public String agent(Bench bench) {
    if (goal != null && (agent == null || agent.strip().equalsIgnoreCase("llm"))) {
      return "llm:plan";
    }
    return agent != null ? agent : Agents.defaultFor(bench);
  }

  public Target target(BenchFile file, boolean hasRecipe) {
    if (target != null) {
      return target;
    }
    return targetText != null
        ? Targets.parse(targetText, file)
        : simulated() && !hasRecipe && goal == null
            ? Targets.demonstration(file.bench())
            : Target.NONE;
  }

  public double maxTimeS(@Nullable RecipeRun recipeRun) {
    if (resumed != null) {
      return resumed.assignment().maxTimeS();
    }
    double seconds =
        maxTime != null
            ? Durations.seconds(maxTime)
            : recipeRun != null ? recipeRun.longestS() : USUAL_MAX_TIME_S;
    if (seconds <= 0) {
      throw new BadInput("--max-time must be above 0");
    }
    return seconds;
  }

  public static Fault fault(String text, Bench bench) {
    return BadInput.whenRefused(
        () -> {
          Fault fault = Fault.parse(text);
          fault.check(bench);
          return fault;
        });
  }
}
