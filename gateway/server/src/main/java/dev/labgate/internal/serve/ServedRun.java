package dev.labgate.internal.serve;

import dev.labgate.api.Clock;
import dev.labgate.interlock.Event;
import dev.labgate.internal.agent.Agent;
import dev.labgate.internal.agent.Decision;
import dev.labgate.internal.agent.Observation;
import dev.labgate.internal.agent.State;
import dev.labgate.internal.agent.Target;
import dev.labgate.internal.approval.Approvals;
import dev.labgate.internal.files.Stage;
import dev.labgate.internal.inventory.Dosed;
import dev.labgate.internal.journal.RunLabels;
import dev.labgate.internal.journal.format.RecordedTask;
import dev.labgate.internal.live.Threads;
import dev.labgate.internal.loop.Ending;
import dev.labgate.internal.loop.Loop;
import dev.labgate.internal.loop.Plan;
import dev.labgate.internal.loop.RunResult;
import dev.labgate.internal.loop.Step;
import dev.labgate.internal.recipe.OperatorInbox;
import dev.labgate.internal.recipe.StepStanding;
import dev.labgate.internal.run.RecipeRun;
import dev.labgate.internal.run.RecordedRun;
import dev.labgate.internal.service.Snapshot;
import dev.labgate.internal.session.Backend;
import dev.labgate.internal.session.RunHandle;
import dev.labgate.internal.session.RunSpec;
import dev.labgate.internal.sim.Fault;
import dev.labgate.internal.sim.UnattendedPlant;
import dev.labgate.internal.terminal.RunText;
import dev.labgate.internal.terminal.TruthReport;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One run on a served bench, from its admission to the end of its record. */
final class ServedRun {
  private final ServedBench servedBench;
  private final RecordedRun recordedRun;
  private final String operator;
  private final long originNanos;
  private final Runnable onChange;
  private final CompletableFuture<Loop> loop = new CompletableFuture<>();
  private final CompletableFuture<Boolean> finished = new CompletableFuture<>();
  private volatile boolean ready;
  private volatile boolean paused;
  private volatile boolean ending;
  private volatile @Nullable RunResult result;

  /** When the first decision was, or would have been, on the bench's clock. */
  private volatile double beganS = Double.NaN;

  private volatile int steps;
  private volatile int vetoes;
  private volatile String reason = "";
  private volatile String doing = "";
  private volatile List<StepStanding> recipeSteps = List.of();
  private volatile Target target;

  /**
   * @param originNanos the zero of the run's clock, on the bench's
   * @param onChange is called when an approval or a question may have come or gone
   */
  ServedRun(
      ServedBench servedBench,
      RecordedRun recordedRun,
      String operator,
      long originNanos,
      Runnable onChange) {
    this.servedBench = servedBench;
    this.recordedRun = recordedRun;
    this.operator = operator;
    this.originNanos = originNanos;
    this.onChange = onChange;
    target = recordedRun.assignment().target();
  }

  /** Returns once the run is in the journal, which has the faults of a {@code rebuilt} vessel. */
  void start(boolean rebuilt) throws IOException {
    Backend backend = servedBench.backend;
    recordedRun.admit("served");
    RunSpec spec = recordedRun.begin(backend.scheduler(), originNanos, null, Runnable::run);
    Plan plan = spec.plan().onStep(this::step).onEnding(end -> ending = true);
    servedBench.operatorLog.follow(recordedRun.writer());
    if (servedBench.simulation != null) {
      backend.scheduler().execute(servedBench.simulation::beginRun);
      plan.onByHand(servedBench.simulation::byHand);
      double startS = Clock.toSeconds(originNanos);
      for (Fault fault : rebuilt ? List.<Fault>of() : servedBench.simulation.faults()) {
        servedBench.noteFault(fault.at(Math.max(0, Math.floor(fault.atSeconds() - startS))));
      }
    }
    servedBench.events.follow(id(), target());
    servedBench.events.tell("run", operator, "started by " + operator + ": " + task(recordedRun));
    servedBench.tellOfVessel();
    RunHandle started = servedBench.session.start(spec.with(heard(spec.agent()), plan), this::see);
    loop.complete(started.loop());
    var unused =
        started
            .result()
            .thenAccept(
                ended -> {
                  servedBench.operatorLog.follow(null);
                  Runnable leave = leaving(ended);
                  Threads.start("ending", () -> finish(ended, leave));
                });
  }

  String id() {
    return recordedRun.id();
  }

  long originNanos() {
    return originNanos;
  }

  /** A recipe's is what its steps have set so far. */
  Target target() {
    return target;
  }

  /** Completes once its record is closed. */
  CompletableFuture<Boolean> finished() {
    return finished;
  }

  boolean ending() {
    return ending;
  }

  boolean paused() {
    return paused && ready && !ending;
  }

  Optional<Approvals> approvals() {
    return ending ? Optional.empty() : recordedRun.staging().approvals();
  }

  @Nullable OperatorInbox inbox() {
    return ending ? null : recordedRun.inbox();
  }

  @Nullable RecipeRun recipe() {
    return ending ? null : recordedRun.recipe();
  }

  /** A recipe goes on holding its temperature by itself; any other run's loop parks the bath. */
  void pause(boolean wanted, String by) {
    paused = wanted;
    RecipeRun recipe = recordedRun.recipe();
    if (recipe != null) {
      recipe.inbox().pause(wanted, by);
    } else if (wanted) {
      loop.join().pause();
    } else {
      loop.join().resume();
    }
  }

  void cancel(String why) {
    loop.join().cancel(why);
  }

  Snapshot.Run describe() {
    RunResult end = finished.isDone() ? result : null;
    Map<String, Dosed> dosed = end == null ? loop.join().dosed() : end.dosed();
    String fallback = loop.join().fallback();
    RunLabels labels = recordedRun.assignment().labels();
    return new Snapshot.Run(
        id(),
        end != null
            ? outcome(end)
            : ending ? "ending" : !ready ? "starting" : paused ? "paused" : "running",
        agent(),
        task(recordedRun),
        labels.sample(),
        labels.tags(),
        operator,
        end == null ? elapsedS() : end.durationS(),
        recordedRun.limitS(),
        steps,
        vetoes,
        reason,
        end == null ? doing : "",
        recipeSteps,
        end == null ? "" : EventFeed.cut(servedBench.shown(end.ending().message())),
        end != null && resumable(end),
        fallback.isEmpty() ? null : EventFeed.cut(servedBench.shown(fallback)),
        Snapshot.Run.each(dosed, Dosed::deliveredMl),
        Snapshot.Run.each(dosed, Dosed::inDoubtMl),
        Snapshot.Run.each(dosed, Dosed::chargedMl));
  }

  String agent() {
    return servedBench.shown(recordedRun.assignment().agent());
  }

  String reason() {
    return reason;
  }

  private double elapsedS() {
    return Double.isNaN(beganS) ? 0 : Math.rint((servedBench.snapshots.timeS() - beganS) * 10) / 10;
  }

  static String task(RecordedRun recordedRun) {
    RecordedTask asked = recordedRun.assignment();
    RecipeRun recipe = recordedRun.recipe();
    if (recipe != null) {
      return recipe.aim();
    } else if (asked.goal() != null) {
      return asked.goal();
    }
    return asked.target().isEmpty() ? "no target" : asked.target().describe();
  }

  private boolean resumable(RunResult end) {
    return servedBench.stage != Stage.SHADOW
        && switch (end.ending().kind()) {
          case CANCELLED, UNREACHABLE -> true;
          case TRIPPED -> servedBench.simulation == null;
          case FAILED -> end.agentFailed();
          case SUCCEEDED -> false;
        };
  }

  private static String outcome(RunResult end) {
    Ending.Kind kind = end.ending().kind();
    return (kind == Ending.Kind.UNREACHABLE ? Ending.Kind.FAILED : kind).text();
  }

  private void see(Event event) {
    ready |= event instanceof Event.Ready;
    recordedRun.staging().see(event);
  }

  private void step(Step step) {
    boolean first = doing.isEmpty();
    steps = step.observation().step() + 1;
    vetoes = loop.join().vetoes();
    RecipeRun recipe = recordedRun.recipe();
    if (recipe != null) {
      doing = recipe.newAgent().headline();
      recipeSteps = recipe.newAgent().steps();
      target = recipe.newAgent().target();
      servedBench.events.follow(id(), target);
      // A recipe that is resumed may have been paused when it ended.
      paused |= first && recipe.newAgent().paused();
    }
    servedBench.events.step(step, reason);
  }

  /** Notes the agent's reason as it decides, since an approval is asked before the step ends. */
  private Agent heard(Agent agent) {
    return new Agent() {
      @Override
      public Decision decide(Observation seen) {
        beganS = servedBench.snapshots.timeS() - seen.timeS();
        Decision decision = agent.decide(seen);
        if (!decision.reason().isEmpty()) {
          reason = EventFeed.cut(servedBench.shown(decision.reason()));
        }
        return decision;
      }

      @Override
      public void abort() {
        agent.abort();
      }
    };
  }

  /**
   * Copies a simulated plant, on its scheduler. The task returned judges it and ends the record.
   */
  private Runnable leaving(RunResult ended) {
    PacedBackend simulation = servedBench.simulation;
    if (simulation == null) {
      return () -> recordedRun.finish(ended, 0, null);
    }
    State end = simulation.trueState();
    UnattendedPlant unattendedPlant = simulation.leaveCopyAlone(servedBench.session);
    return () -> {
      TruthReport truth = TruthReport.of(servedBench.bench, end, unattendedPlant);
      recordedRun.finish(ended, simulation.seed(), truth);
      truth.warnings().forEach(servedBench.events::note);
    };
  }

  private void finish(RunResult ended, Runnable leave) {
    try (recordedRun) {
      leave.run();
      recordedRun.document().path("notes").forEach(note -> servedBench.events.note(note.asText()));
    } catch (RuntimeException failure) {
      servedBench.events.note("the run's record is incomplete: " + failure);
    } finally {
      result = ended;
      servedBench.metrics.ended(outcome(ended));
      servedBench.events.tell(
          "run",
          "",
          outcome(ended)
              + ": "
              + servedBench.shown(ended.ending().message())
              + "; safe state "
              + RunText.safeState(ended.unconfirmed()));
      servedBench.events.follow(null, Target.NONE);
      finished.complete(true);
      onChange.run();
    }
  }
}
