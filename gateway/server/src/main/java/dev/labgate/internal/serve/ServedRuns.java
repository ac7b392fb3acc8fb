package dev.labgate.internal.serve;

import dev.labgate.internal.files.Names;
import dev.labgate.internal.files.Stage;
import dev.labgate.internal.journal.Journal;
import dev.labgate.internal.journal.RunSummary;
import dev.labgate.internal.journal.recording.Recovery;
import dev.labgate.internal.run.RecordedRun;
import dev.labgate.internal.run.RunRequest;
import dev.labgate.internal.service.Caller;
import dev.labgate.internal.service.CheckedRequest;
import dev.labgate.internal.service.Refusal;
import dev.labgate.internal.service.Snapshot;
import dev.labgate.internal.service.StartRequest;
import dev.labgate.internal.terminal.CommandFailure;
import dev.labgate.internal.terminal.Terminal;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Says who has a served bench: one run, one manual command or one change of bottle at a time. */
final class ServedRuns {
  static final long HANDOVER_S = 40;
  private static final long PATIENCE_S = 8;

  private final ServedBench servedBench;
  private final AllowedAgents allowedAgents;
  private final Runnable onChange;
  private final ReentrantLock turn = new ReentrantLock();
  private volatile @Nullable ServedRun latest;
  private volatile Snapshot.@Nullable Run interrupted;
  private volatile boolean closed;
  private volatile boolean vesselUsed = true;

  ServedRuns(ServedBench servedBench, AllowedAgents allowedAgents, Runnable onChange) {
    this.servedBench = servedBench;
    this.allowedAgents = allowedAgents;
    this.onChange = onChange;
  }

  /** The run under way, or else the last on this vessel. */
  @Nullable ServedRun latest() {
    return latest;
  }

  /** Looks for a run that the last gateway left unfinished. */
  void recall() {
    interrupted = InterruptedRun.of(servedBench);
  }

  /** That run, until another has the bench or the vessel is changed. */
  Snapshot.@Nullable Run interrupted() {
    return interrupted;
  }

  @Nullable ServedRun active() {
    ServedRun run = latest;
    return run == null || run.finished().isDone() ? null : run;
  }

  ServedRun underway() {
    ServedRun run = active();
    if (run == null || run.ending()) {
      throw Refusal.conflict("no run is under way");
    }
    return run;
  }

  /** Does work that needs the bench to itself, between runs or, if it may, in a pause. */
  <T> T alone(boolean mayBePaused, Supplier<T> work) {
    try {
      if (!turn.tryLock(PATIENCE_S, TimeUnit.SECONDS)) {
        throw Refusal.conflict("the bench is busy with another request");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new Refusal(Refusal.Kind.UNAVAILABLE, "interrupted");
    }
    try {
      ServedRun run = active();
      if (run != null && run.ending()) {
        BoundedWait.within(PATIENCE_S, run.finished());
        run = active();
      }
      if (closed) {
        throw new Refusal(Refusal.Kind.UNAVAILABLE, "the gateway is shutting down");
      } else if (run != null && !(mayBePaused && run.paused())) {
        throw Refusal.conflict(
            "run "
                + run.id()
                + " has the bench; "
                + (mayBePaused ? "pause" : "cancel")
                + " it first");
      }
      return work.get();
    } finally {
      turn.unlock();
    }
  }

  /** Tells {@code beforeRecord} the run's id first. If that throws, there is no run. */
  String start(RunRequest request, Caller caller, Consumer<String> beforeRecord) {
    return alone(
        false,
        () -> begin(request, caller, servedBench.backend.scheduler()::nanos, false, beforeRecord));
  }

  /** Refuses what a start would refuse whatever the bench is doing. */
  CheckedRequest check(StartRequest order) {
    RunRequest request = allowedAgents.request(order);
    request.stage = servedBench.stage;
    try (RecordedRun run = new RecordedRun(request, servedBench.context.heardBy(Terminal.SILENT))) {
      run.staging().requireFit();
      return new CheckedRequest(
          servedBench.shown(ServedRun.task(run)), run.assignment().maxTimeS(), run.warnings());
    } catch (CommandFailure refused) {
      throw Refusal.conflict(String.valueOf(refused.getMessage()));
    }
  }

  /** This run, if it is under way. Waits for a start that has begun. */
  Optional<ServedRun> started(String runId) {
    turn.lock();
    try {
      return Optional.ofNullable(active()).filter(run -> run.id().equals(runId) && !run.ending());
    } finally {
      turn.unlock();
    }
  }

  /** Nothing is known of a vessel until somebody has recorded a fresh one. */
  boolean vesselUsed() {
    return vesselUsed;
  }

  String resume(String runId, Caller caller) {
    return alone(
        false,
        () -> {
          try (Journal journal = Journal.read(servedBench.context.dataDir())) {
            return resume(journal, new Recovery(journal, Reruns.resolve(journal, runId)), caller);
          }
        });
  }

  private String resume(Journal journal, Recovery recovery, Caller caller) {
    RunSummary run = recovery.run();
    if (!run.stage().equals(servedBench.stage.word())
        || !Names.fold(run.bench()).equals(Names.fold(servedBench.bench.name()))) {
      throw Refusal.conflict(
          "that run was on the bench '" + run.bench() + "', in the stage " + run.stage());
    }
    RunRequest request =
        RunRequest.resuming(
            recovery,
            recovery.assignment().recipe() == null ? allowedAgents.recorded(run.agent()) : null);
    ServedRun last = latest;
    PacedBackend simulation = servedBench.simulation;
    boolean sameVessel = last != null && last.id().equals(run.id());
    LongSupplier origin;
    if (last != null && sameVessel) {
      origin = last::originNanos;
    } else if (simulation == null) {
      origin = () -> servedBench.backend.scheduler().nanos() - recovery.nanosNow();
    } else {
      origin =
          () -> {
            RebuiltVessel vessel = new RebuiltVessel(journal, recovery);
            requireFit();
            forget();
            return vessel.install(simulation, servedBench.session);
          };
    }
    return begin(request, caller, origin, simulation != null && !sameVessel, id -> {});
  }

  /** The vessel that the last run left is gone. */
  void forget() {
    latest = null;
    interrupted = null;
    vesselUsed = false;
  }

  /** Takes no more work, and ends the run through the safe state. */
  void close(String why, long patienceS) {
    closed = true;
    cancel(why);
    // A start that was under way has a run to cancel once it lets go.
    ServedRun run;
    turn.lock();
    try {
      run = cancel(why);
    } finally {
      turn.unlock();
    }
    if (run != null) {
      BoundedWait.within(patienceS, run.finished());
    }
  }

  private @Nullable ServedRun cancel(String why) {
    ServedRun run = active();
    if (run != null) {
      run.cancel(why);
    }
    return run;
  }

  /** Asks {@code origin} for the zero of the run's clock once the request has passed its checks. */
  private String begin(
      RunRequest request,
      Caller caller,
      LongSupplier origin,
      boolean rebuilt,
      Consumer<String> beforeRecord) {
    caller.confirm();
    if (caller.agent() && (servedBench.stage == Stage.SUPERVISED || request.resumed != null)) {
      throw new Refusal(
          Refusal.Kind.FORBIDDEN, "a supervised or resumed run needs a person to start it");
    }
    request.stage = servedBench.stage;
    request.operator = caller.name();
    request.yes = true;
    request.attended = servedBench.simulation != null;
    if (servedBench.simulation != null && request.resumed == null) {
      request.seed = servedBench.simulation.seed();
    }

    try {
      RecordedRun recordedRun = new RecordedRun(request, servedBench.context);
      ServedRun run;
      try {
        requireFit();
        run = new ServedRun(servedBench, recordedRun, caller.name(), origin.getAsLong(), onChange);
        beforeRecord.accept(run.id());
        run.start(rebuilt);
      } catch (IOException | RuntimeException refused) {
        recordedRun.close();
        throw refused;
      }
      vesselUsed = true;
      latest = run;
      return run.id();
    } catch (CommandFailure refused) {
      throw Refusal.conflict(String.valueOf(refused.getMessage()));
    } catch (IOException e) {
      throw new Refusal(Refusal.Kind.UNAVAILABLE, "the run could not start: " + e.getMessage());
    }
  }

  private void requireFit() {
    if (!servedBench.session.trips().isEmpty()) {
      throw Refusal.conflict("a trip is latched on this bench; reset it once its cause is gone");
    } else if (!servedBench.session.unreachable().isEmpty()) {
      throw new Refusal(
          Refusal.Kind.UNAVAILABLE,
          "cannot reach " + String.join(", ", servedBench.session.unreachable().keySet()));
    }
  }
}
