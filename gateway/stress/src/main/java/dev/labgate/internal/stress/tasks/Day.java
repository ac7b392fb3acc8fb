package dev.labgate.internal.stress.tasks;

import dev.labgate.api.bench.Bench;
import dev.labgate.internal.rig.Rig;
import dev.labgate.internal.sim.PlantOptions;
import dev.labgate.internal.stress.results.TaskResult;
import org.jspecify.annotations.Nullable;

/**
 * Tasks in a row on one plant, each with a gateway of its own. Without carry-over, a day is one.
 */
public final class Day {
  private final Setup setup;
  private @Nullable Rig rig;

  public Day(Setup setup) {
    this.setup = setup;
  }

  /** Runs one task after those that precede it in its day. */
  public static TaskResult replay(
      Setup setup, int task, String mutation, Entrant entrant, boolean traced) {
    Day day = new Day(setup);
    for (int earlier = task - task % setup.carry(); earlier < task; earlier++) {
      day.run(earlier, 0, "", entrant, false);
    }
    return day.run(task, 0, mutation, entrant, traced);
  }

  /** Runs the day's next task. */
  public TaskResult run(int task, int repeat, String mutation, Entrant entrant, boolean traced) {
    Scenario scenario = Scenario.draw(setup, task, mutation);
    return new TaskRun(setup, scenario, rigFor(scenario), entrant, traced).run(repeat);
  }

  private Rig rigFor(Scenario scenario) {
    // Another budget is another bench, so such a task stands outside its day.
    if (scenario.mishaps().stream()
        .anyMatch(mishap -> mishap.kind().equals(Mishap.BUDGET_CONFLICT))) {
      return build(Mishap.rationed(setup.bench()), scenario);
    }
    if (rig == null) {
      rig = build(setup.bench(), scenario);
    } else {
      rig.nextTask();
    }
    return rig;
  }

  private Rig build(Bench bench, Scenario scenario) {
    Rig built =
        new Rig(
            bench,
            scenario.plantSeed(),
            PlantOptions.DEFAULT
                .withDrift(setup.suite().drift())
                .withVariation(setup.suite().variation()));
    return setup.interlock() ? built : built.unprotected();
  }
}
