package dev.labgate.internal.queue;

import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.live.Threads;
import dev.labgate.internal.service.Caller;
import dev.labgate.internal.service.Refusal;
import dev.labgate.internal.service.StartRequest;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Starts a queue's entries one after another, and says what the next one waits for.
 *
 * <p>An entry's run id is on disk before its run begins. So after a crash the journal tells whether
 * it began, and no entry is lost or run twice.
 */
public final class QueueRunner implements AutoCloseable {
  private static final long LOOK_MS = 100;
  private static final String SUCCEEDED = "succeeded";

  /** {@code needs} is null if no person is needed. */
  private record Obstacle(@Nullable String needs, String why) {}

  /** The queue changed while its next entry was being started. */
  private static final class Overtaken extends RuntimeException {}

  private final RunQueue queue;
  private final QueuedBench bench;
  private final @Nullable StartRequest changeover;
  private final Semaphore changes = new Semaphore(0);
  private volatile boolean closed;

  /** A changeover discards the vessel's contents, so it follows only this run. */
  private volatile @Nullable String changeoverAfter;

  /** The run of the latest changeover, and whether that has succeeded. */
  private volatile @Nullable String changeoverRun;

  private volatile boolean changedOver;
  private String toldWhy = "";

  QueueRunner(RunQueue queue, QueuedBench bench, @Nullable StartRequest changeover) {
    this.queue = queue;
    this.bench = bench;
    this.changeover = changeover;
  }

  public void start() {
    Threads.start("queue", this::advanceUntilClosed);
  }

  /** Begins no more runs. Close it before the bench, whose last run the next start then settles. */
  @Override
  public void close() {
    closed = true;
    wake();
  }

  void wake() {
    changes.release();
  }

  void allowChangeoverAfter(String runId) {
    changeoverAfter = runId;
  }

  QueueStatus status(QueueState state, long revision) {
    long length =
        state.open().stream().filter(entry -> entry.status() == QueueEntry.Status.QUEUED).count();
    QueuedBench.Condition now = bench.condition();
    Obstacle obstacle = obstacle(state, now).orElse(new Obstacle(null, ""));
    String status =
        state.paused() && state.hold().isEmpty()
            ? "paused"
            : !obstacle.why().isEmpty() ? "waiting" : state.open().isEmpty() ? "idle" : "running";
    return new QueueStatus(status, obstacle.why(), obstacle.needs(), length, revision);
  }

  /** Does what is due. One thread calls it. */
  void advance() {
    try {
      QueuedBench.Condition now = bench.condition();
      follow(now);
      QueueState state = queue.state();
      QueueEntry next = state.first(QueueEntry.Status.QUEUED).orElse(null);
      if (next != null && now.tripped() && !now.running() && state.hold().isEmpty()) {
        queue.hold("the bench has tripped");
      }
      Optional<Obstacle> obstacle = obstacle(queue.state(), now);
      boolean paused = state.paused() && queue.state().hold().isEmpty();
      String why =
          obstacle
              .filter(found -> found.needs() != null && next != null && !paused)
              .map(Obstacle::why)
              .orElse("");
      if (!why.isEmpty() && !why.equals(toldWhy)) {
        bench.callPerson("the queue waits: " + why);
      }
      toldWhy = why;
      if (next != null && obstacle.isEmpty() && !now.running()) {
        begin(next, now);
      }
    } catch (Overtaken changed) {
      wake();
    } catch (RuntimeException failure) {
      if (queue.state().hold().isEmpty() && !closed) {
        queue.hold("it could not go on: " + failure.getMessage());
      }
    }
  }

  private Optional<Obstacle> obstacle(QueueState state, QueuedBench.Condition now) {
    QueueEntry next = state.first(QueueEntry.Status.QUEUED).orElse(null);
    if (!state.hold().isEmpty()) {
      boolean discards =
          changeover != null && next != null && !bench.simulated() && needsVessel(now);
      return Optional.of(
          new Obstacle(
              now.tripped() && !bench.simulated() ? "reset" : "continue",
              state.hold()
                  + (discards
                      ? "; continuing runs the changeover, which empties the vessel"
                      : "")));
    } else if (state.paused()) {
      return Optional.of(new Obstacle("continue", "it is paused"));
    } else if (next == null || (now.running() && isOwn(state, now.lastRun()))) {
      return Optional.empty();
    } else if (now.running()) {
      return Optional.of(new Obstacle(null, "run " + now.lastRun() + " has the bench"));
    } else if (!now.answering()) {
      return Optional.of(
          new Obstacle("device", "a device does not answer; check its power and its link"));
    } else if (bench.simulated()) {
      return Optional.empty();
    } else if (next.approvedBy() == null) {
      return Optional.of(
          new Obstacle(
              "approval", "entry " + next.id() + " is an agent's, and needs a person's approval"));
    } else if (needsVessel(now)
        && !(changeover != null
            && (now.lastRun().equals(changeoverAfter) || now.lastRun().equals(changeoverRun)))) {
      String sample = next.order().labels().sample();
      return Optional.of(
          new Obstacle(
              "fresh_vessel",
              "entry "
                  + next.id()
                  + " needs a fresh vessel"
                  + (sample == null ? "" : " with the sample " + sample)));
    }
    return Optional.empty();
  }

  private boolean isOwn(QueueState state, String runId) {
    return runId.equals(changeoverRun)
        || state.open().stream().anyMatch(entry -> runId.equals(entry.runId()));
  }

  private boolean needsVessel(QueuedBench.Condition now) {
    return now.vesselUsed() && !(changedOver && now.lastRun().equals(changeoverRun));
  }

  /** Brings the entries into line with their runs. */
  private void follow(QueuedBench.Condition now) {
    String active = now.running() ? now.lastRun() : "";
    queue
        .state()
        .first(QueueEntry.Status.RUNNING)
        .filter(entry -> !active.equals(entry.runId()))
        .ifPresent(this::settle);
    // A person has resumed it.
    queue.state().ended().stream()
        .filter(entry -> active.equals(entry.runId()))
        .findFirst()
        .ifPresent(entry -> queue.change(state -> state.with(entry.running(active))));
    String changing = changeoverRun;
    if (changing != null && !changedOver && !changing.equals(active)) {
      String outcome =
          bench.recorded(changing).map(QueuedBench.RunEnd::outcome).orElse("did not begin");
      changedOver = outcome.equals(SUCCEEDED);
      if (!changedOver) {
        changeoverRun = null;
        queue.hold("the changeover " + ended(outcome));
      }
    }
  }

  private void settle(QueueEntry entry) {
    QueuedBench.RunEnd end = bench.recorded(Objects.requireNonNull(entry.runId())).orElse(null);
    if (end == null) {
      queue.change(state -> state.with(entry.queuedAgain()));
      return;
    }
    // A simulated vessel holds nothing to lose. A real one may show why its run went wrong.
    boolean goesOn =
        end.outcome().equals(SUCCEEDED)
            || (bench.simulated() && List.of("failed", "cancelled").contains(end.outcome()));
    if (goesOn) {
      changeoverAfter = entry.runId();
    }
    queue.change(
        state ->
            (goesOn
                    ? state
                    : state.waiting(
                        state.paused(), "entry " + entry.id() + " " + ended(end.outcome())))
                .with(entry.done(end)));
  }

  private static String ended(String outcome) {
    return List.of("cancelled", "interrupted", "damaged").contains(outcome)
        ? "was " + outcome
        : outcome;
  }

  private void begin(QueueEntry next, QueuedBench.Condition before) {
    try {
      Caller caller = queue.starter(next);
      if (bench.simulated()) {
        bench.renew();
      } else if (needsVessel(before)) {
        bench.start(
            Objects.requireNonNull(changeover),
            caller,
            id -> {
              requireStillNext(queue.state(), next, before);
              changedOver = false;
              changeoverRun = id;
            });
        return;
      }
      bench.start(
          next.order(),
          caller,
          id ->
              queue.change(
                  state -> {
                    requireStillNext(state, next, before);
                    return state.with(next.running(id));
                  }));
    } catch (BadInput | Refusal refused) {
      // Somebody else's start may have come first.
      if (!bench.condition().running() && !closed) {
        queue.hold("entry " + next.id() + " could not start: " + refused.getMessage());
      }
    }
  }

  private void requireStillNext(QueueState state, QueueEntry next, QueuedBench.Condition before) {
    QueuedBench.Condition now = bench.condition();
    if (now.stops() != before.stops()) {
      // Renewing a simulation would have cleared its trip.
      throw Refusal.conflict("a stop came first");
    } else if (closed
        || state.paused()
        || !state.hold().isEmpty()
        || !state.first(QueueEntry.Status.QUEUED).equals(Optional.of(next))
        || !(bench.simulated() || now.lastRun().equals(before.lastRun()))) {
      throw new Overtaken();
    }
  }

  private void advanceUntilClosed() {
    try {
      while (!closed) {
        advance();
        var unused = changes.tryAcquire(LOOK_MS, TimeUnit.MILLISECONDS);
        changes.drainPermits();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
