package dev.labgate.internal.session;

import dev.labgate.api.Clock;
import dev.labgate.api.Command;
import dev.labgate.api.Poll;
import dev.labgate.api.Scheduler;
import dev.labgate.api.bench.Bench;
import dev.labgate.api.bench.Role;
import dev.labgate.interlock.Alarm;
import dev.labgate.interlock.Event;
import dev.labgate.interlock.Interlock;
import dev.labgate.interlock.Status;
import dev.labgate.interlock.Trip;
import dev.labgate.interlock.Unproved;
import dev.labgate.interlock.Verdict;
import dev.labgate.internal.inventory.Inventory;
import dev.labgate.internal.loop.Ending;
import dev.labgate.internal.loop.InterlockWiring;
import dev.labgate.internal.loop.Loop;
import dev.labgate.internal.loop.RunResult;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One bench, held: every run starts here. Each run gets an interlock of its own, so that its
 * journal replays alone. One interlock hands over to the next through the safe state, within one
 * task, and the trips and the inventory pass on.
 *
 * <p>While the safe state keeps an output on, the interlock that was closed stays with it.
 *
 * <p>Ask for one handover at a time.
 */
public final class BenchSession {
  private static final long STATUS_NANOS = Clock.toNanos(0.5);
  private static final long RETRY_NANOS = Clock.toNanos(2);

  /** One poll cannot show that probes disagree, or that something is still moving. */
  private static final long BEFORE_RESET_NANOS = Clock.toNanos(5);

  private static final long NOT_READY = Long.MAX_VALUE;
  private static final String LATCH = "latch";

  private record Current(ScopedScheduler scope, Interlock interlock, AtomicBoolean running) {
    boolean inRun() {
      return running.get();
    }
  }

  private final Bench bench;
  private final Backend backend;
  private final TripStore store;
  private final Inventory inventory;
  private final TripState state;
  private final ScopedScheduler own;
  private final AtomicReference<CompletableFuture<Status>> nextStatus =
      new AtomicReference<>(new CompletableFuture<>());
  private final AtomicInteger emergencyStops = new AtomicInteger();
  private volatile @Nullable BenchObserver observer;
  private volatile @Nullable Current current;
  private volatile Runnable abandonRun = () -> {};
  private volatile Map<String, String> unreachable = Map.of();
  private volatile long readyNanos = NOT_READY;
  private volatile boolean latchAlarm;
  private volatile Map<String, String> kept = Map.of();
  private volatile Consumer<Event> afterRun = event -> {};
  private volatile boolean interlockOpen;
  private volatile boolean finished;
  private volatile boolean stayed;
  private boolean leftoversStopped;
  private double retrySeconds = Double.NaN;

  /** Touches no device yet. */
  public BenchSession(Bench bench, Backend backend, TripStore store, Inventory inventory) {
    this.bench = bench;
    this.backend = backend;
    this.store = store;
    this.inventory = inventory;
    state = new TripState(store, backend.scheduler());
    own = scope(backend.scheduler(), 0, this::fault);
    leftoversStopped = backend.virtual();
  }

  /** Gives the bench to a run. The listener runs on the interlock's thread, and must not block. */
  public RunHandle start(RunSpec spec, Consumer<Event> listener) {
    Backend.LoopThread thread = backend.loopThread();
    CompletableFuture<Loop> made = new CompletableFuture<>();
    ScopedScheduler loopScope =
        scope(
            observed(thread.scheduler()),
            spec.originNanos(),
            failure -> made.join().end(Ending.failed("the loop failed: " + failure)));
    Loop loop =
        new Loop(
            bench,
            loopScope,
            spec.agent(),
            spec.plan().copy().onByHand(done -> inventory.byHand(done.ml())));
    made.complete(loop);
    abandonRun =
        () -> {
          loopScope.end();
          loop.abandon();
        };
    CompletableFuture<RunResult> ended = new CompletableFuture<>();
    handOver(
        ended,
        () -> {
          inventory.beginRun(spec.id());
          kept = Map.of();
          var unused =
              loop.start(open(spec.wiring(), spec.originNanos(), loop, listener))
                  .thenAccept(
                      result -> {
                        RunResult told = result.withTrips(trips());
                        thread.end().run();
                        inventory.endRun();
                        closed(result.unconfirmed());
                        if (staying()) {
                          spec.wiring().stepAside();
                          Objects.requireNonNull(current).running().set(false);
                        }
                        if (observer != null && (!staying() || nextWouldAdopt())) {
                          standBy();
                        }
                        ended.complete(told);
                      });
          stopLeftovers();
        });
    return new RunHandle(loop, ended);
  }

  /** Gives the bench to an interlock with no run, which the caller starts and commands. */
  public Interlock open(InterlockWiring wiring, Consumer<Event> listener) {
    CompletableFuture<Interlock> opened = new CompletableFuture<>();
    handOver(
        opened,
        () -> {
          kept = Map.of();
          opened.complete(open(wiring, 0, null, listener));
        });
    return opened.join();
  }

  /** Keeps an interlock on the bench between runs too. Completes once there is one. */
  public CompletableFuture<Boolean> watch(BenchObserver follower) {
    observer = follower;
    return restart(this::askStatusRegularly);
  }

  /** Passes through the safe state to a new interlock between runs, with this done in between. */
  public CompletableFuture<Boolean> restart(Runnable between) {
    CompletableFuture<Boolean> done = new CompletableFuture<>();
    handOver(
        done,
        () -> {
          try {
            between.run();
          } finally {
            standBy();
            done.complete(true);
          }
        });
    return done;
  }

  /** Drives the last safe state, after which only {@link #staying} watches the bench. */
  public CompletableFuture<Event.SafeState> finish() {
    finished = true;
    CompletableFuture<Event.SafeState> last = new CompletableFuture<>();
    submit(
        () ->
            interlock()
                .close(
                    report -> {
                      closed(report.unconfirmed());
                      last.complete(report);
                    }));
    return last;
  }

  /** By output, why a safe state has left it on. */
  public Map<String, String> kept() {
    return kept;
  }

  /** Whether a closed interlock is still watching and renewing what its safe state keeps on. */
  public boolean staying() {
    return !interlockOpen && !kept.isEmpty();
  }

  /** Whether the latest interlock to be closed kept anything on then. */
  public boolean hasStayed() {
    return stayed;
  }

  /** Hears a run's interlock while it stays after the run. It must not block. */
  public void afterRun(Consumer<Event> listener) {
    afterRun = listener;
  }

  /** Stops dead, with no safe state. It keeps what a killed gateway would have stored. */
  public synchronized void kill() {
    interlockOpen = false;
    kept = Map.of();
    readyNanos = NOT_READY;
    Current now = current;
    if (now != null) {
      now.scope().end();
    }
    abandonRun.run();
  }

  /** The current one. It answers nothing once another has taken over. */
  public Interlock interlock() {
    return Objects.requireNonNull(current, "no interlock has been opened").interlock();
  }

  public Inventory inventory() {
    return inventory;
  }

  /** Those that are latched, first cause first. */
  public List<Trip> trips() {
    return state.trips();
  }

  /** What a fault has left to be proved under power. */
  public Unproved unproved() {
    return state.unproved();
  }

  public boolean ready() {
    return readyNanos != NOT_READY;
  }

  /** By device, why the interlock cannot start. A watching session keeps trying. */
  public Map<String, String> unreachable() {
    return unreachable;
  }

  public Optional<String> latchFailure() {
    return store.failure();
  }

  /** As {@link #latchFailure}, once the trips so far are written. */
  public CompletableFuture<Optional<String>> latched() {
    CompletableFuture<Optional<String>> written = new CompletableFuture<>();
    store.then(() -> written.complete(store.failure()));
    return written;
  }

  /** Never completes if the interlock's thread hangs. It follows all that was asked before it. */
  public CompletableFuture<Status> status() {
    CompletableFuture<Status> status = new CompletableFuture<>();
    own.execute(
        () -> {
          var unused = Objects.requireNonNull(nextStatus.get()).thenAccept(status::complete);
          askStatus(false);
        });
    return status;
  }

  /** The latest report of the safe state that a trip has begun. */
  public CompletableFuture<Event.SafeState> safeState() {
    return state.safeState();
  }

  /** Trips, and latches even if the interlock's thread hangs or its run is already over. */
  public synchronized void emergencyStop(Trip trip) {
    emergencyStops.incrementAndGet();
    Current now = current;
    if (now != null) {
      now.interlock().trip(trip);
      if (trips().isEmpty()) {
        backend.letStopsLeave();
      }
    }
    latch(trip, now != null && now.inRun());
  }

  /** How long the closing safe state keeps at an output that may still be acting. */
  public synchronized void retryStopsFor(double seconds) {
    retrySeconds = seconds;
    if (current != null) {
      interlock().retryStopsFor(seconds);
    }
  }

  /**
   * Has an interlock with no run judge a reset, once {@code after} is done and it has watched for
   * long enough, unless the answer is no longer wanted. A permit comes once the latch is gone.
   */
  public void reset(String operator, Future<?> after, CompletableFuture<Verdict> answer) {
    int stops = emergencyStops.get();
    own.execute(() -> reset(operator, after, answer, stops));
  }

  // Under the lock, so that no stop comes between the count and the request.
  private synchronized void reset(
      String operator, Future<?> after, CompletableFuture<Verdict> answer, int stops) {
    Current now = Objects.requireNonNull(current);
    if (answer.isDone()) {
      return;
    } else if (emergencyStops.get() != stops) {
      answer.complete(new Verdict.Veto("reset", "the bench was stopped again meanwhile.", null));
    } else if (trips().isEmpty()) {
      answer.complete(new Verdict.Permit());
    } else if (unreachable.isEmpty()
        && (now.inRun() || !after.isDone() || own.nanos() - BEFORE_RESET_NANOS < readyNanos)) {
      own.at(own.nanos() + STATUS_NANOS, () -> reset(operator, after, answer, stops));
    } else {
      now.interlock()
          .reset(
              operator,
              verdict -> {
                if (verdict instanceof Verdict.Permit && observer != null && !finished) {
                  if (interlockOpen) {
                    readyNanos = NOT_READY;
                    now.interlock().start();
                  } else if (nextWouldAdopt()) {
                    standBy();
                  }
                }
                store.then(() -> answer.complete(verdict));
              });
    }
  }

  /**
   * A pump has a bottle that is so far short of full. That pump is stopped, and all else goes on.
   */
  public CompletableFuture<Boolean> refill(String pump, double missingMl) {
    CompletableFuture<Boolean> booked = new CompletableFuture<>();
    submit(
        () -> {
          inventory.refill(pump, missingMl);
          interlock().request(pump, new Command.Stop(), verdict -> {});
          interlock().refill(pump, missingMl);
          booked.complete(true);
        });
    return booked;
  }

  /** A person has renewed the vessel. Call it between two interlocks. */
  public void freshVessel() {
    inventory.freshVessel();
    state.keep(unproved().inFreshVessel());
  }

  /** A simulated bench has been replaced by another. Call it between two interlocks. */
  public void forget() {
    state.reset(new Event.Reset(own.nanos(), ""));
    state.keep(Unproved.NONE);
    inventory.clear();
  }

  private void submit(Runnable task) {
    if (backend.virtual()) {
      task.run();
    } else {
      own.execute(task);
    }
  }

  private ScopedScheduler scope(Scheduler whole, long originNanos, Consumer<Throwable> onFailure) {
    return new ScopedScheduler(whole, originNanos, backend.virtual() ? null : onFailure);
  }

  private Scheduler observed(Scheduler loop) {
    BenchObserver follower = observer;
    return follower == null
        ? loop
        : new Scheduler() {
          @Override
          public long nanos() {
            return loop.nanos();
          }

          @Override
          public void at(long nanos, Runnable task) {
            loop.at(
                nanos,
                () -> {
                  task.run();
                  follower.loopRan();
                });
          }
        };
  }

  /** A failure goes to whoever waits for {@code answer}, too. */
  private void handOver(CompletableFuture<?> answer, Runnable opening) {
    Runnable next =
        () -> {
          try {
            opening.run();
          } catch (RuntimeException | Error failure) {
            answer.completeExceptionally(failure);
            throw failure;
          }
        };
    submit(
        () -> {
          if (!interlockOpen) {
            next.run();
            return;
          }
          interlock()
              .close(
                  report -> {
                    closed(report.unconfirmed());
                    next.run();
                  });
        });
  }

  /** Only a tripped interlock keeps trying to stop a device, so the next one must be tripped. */
  private void closed(List<String> unconfirmed) {
    interlockOpen = false;
    stayed = staying();
    if (!unconfirmed.isEmpty() && ready() && trips().isEmpty()) {
      String names = String.join(", ", unconfirmed);
      latch(
          new Trip(Alarm.STOP_UNCONFIRMED, "gateway", "not known to have stopped: " + names),
          false);
    }
  }

  /** A new interlock takes over a running thermostat and nothing else, and not while tripped. */
  private boolean nextWouldAdopt() {
    return trips().isEmpty()
        && bench
            .device(Role.THERMOSTAT)
            .filter(only -> kept.keySet().equals(Set.of(only.name())))
            .isPresent();
  }

  private void standBy() {
    open(InterlockWiring.DIRECT, 0, null, event -> {}).start();
    stopLeftovers();
  }

  /** Stops what another process may have left on. The interlock itself stops a thermostat. */
  private void stopLeftovers() {
    if (!leftoversStopped) {
      leftoversStopped = true;
      bench.devices().stream()
          .filter(device -> device.role() == Role.PUMP || device.role() == Role.VALVE)
          .forEach(device -> interlock().request(device.name(), new Command.Stop(), verdict -> {}));
    }
  }

  private synchronized Interlock open(
      InterlockWiring wiring, long originNanos, @Nullable Loop loop, Consumer<Event> listener) {
    AtomicBoolean running = new AtomicBoolean(loop != null);
    Current before = current;
    if (before != null) {
      before.scope().end();
    }
    ScopedScheduler scope = scope(backend.scheduler(), originNanos, this::fault);
    Interlock interlock =
        wiring
            .on(bench, scope, scope.connect(backend.connections()))
            .latched(trips())
            .beforeTellingOfTrip(backend::letStopsLeave)
            .unproved(unproved())
            .pastDoses(inventory.pastDoses())
            .drawnMl(inventory.drawnMl())
            .listener(
                event -> {
                  if (!scope.ended()) {
                    boolean inRun = running.get();
                    if (!(event instanceof Event.Polled polled)) {
                      see(event, scope, inRun);
                    } else if (observer != null) {
                      see(polled, scope, inRun);
                    }
                    if (loop != null && inRun) {
                      loop.accept(event);
                    }
                    (loop == null || inRun ? listener : afterRun).accept(event);
                  }
                })
            .build();
    if (observer != null) {
      interlock.passOnStopsInDoubt();
    }
    if (!Double.isNaN(retrySeconds)) {
      interlock.retryStopsFor(retrySeconds);
    }
    current = new Current(scope, interlock, running);
    interlockOpen = true;
    readyNanos = NOT_READY;
    state.expectSafeState();
    BenchObserver follower = observer;
    if (follower != null) {
      follower.interlockChanged();
    }
    updateLatchAlarm();
    return interlock;
  }

  private void see(Event.Polled polled, ScopedScheduler scope, boolean inRun) {
    Poll poll = scope.undate(polled.poll());
    Objects.requireNonNull(observer)
        .see(new Event.Polled(own.nanos(), polled.device(), poll, polled.tookNanos()), inRun);
  }

  private void see(Event event, ScopedScheduler scope, boolean inRun) {
    BenchObserver follower = observer;
    inventory.accept(event);
    if (event instanceof Event.Tripped tripped) {
      latch(tripped.trip(), inRun);
      return;
    } else if (event instanceof Event.ProofChanged changed) {
      state.keep(changed.unproved());
      store.then(this::updateLatchAlarm);
    } else if (event instanceof Event.Reset reset) {
      state.reset(reset);
      store.then(this::updateLatchAlarm);
    } else if (event instanceof Event.Kept now) {
      kept = now.reasons();
      if (kept.isEmpty() && !interlockOpen && follower != null && !finished) {
        scope.execute(
            () ->
                interlock()
                    .close(
                        report -> {
                          closed(report.unconfirmed());
                          standBy();
                        }));
      }
    } else if (event instanceof Event.Sent sent
        && sent.command() instanceof Command.Stop
        && interlockOpen
        && kept.keySet().equals(Set.of(sent.device()))) {
      // The thermostat that this interlock adopted.
      kept = Map.of();
    } else if (event instanceof Event.SafeState report) {
      state.reported(report);
    } else if (event instanceof Event.Ready) {
      leftoversStopped &= unreachable.isEmpty() || inRun || backend.virtual();
      unreachable = Map.of();
      readyNanos = own.nanos();
      if (trips().isEmpty()) {
        stopLeftovers();
      }
    } else if (event instanceof Event.Unreachable failed && !inRun) {
      boolean known = failed.reasons().keySet().equals(unreachable.keySet());
      unreachable = failed.reasons();
      if (follower != null) {
        scope.at(scope.nanos() + RETRY_NANOS, interlock()::start);
      }
      if (known) {
        return;
      }
    }
    if (follower != null) {
      follower.see(event, inRun);
    }
  }

  private synchronized void latch(Trip trip, boolean inRun) {
    if (state.latch(trip)) {
      store.then(this::updateLatchAlarm);
      BenchObserver follower = observer;
      if (follower != null) {
        follower.see(new Event.Tripped(own.nanos(), trip), inRun);
      }
    }
  }

  /** An alarm, so that every screen and recipient has it. */
  private void updateLatchAlarm() {
    Current now = current;
    Optional<String> failure = store.failure();
    if (now != null && failure.isPresent()) {
      now.interlock()
          .raise(
              "latch-lost",
              LATCH,
              failure.get() + ". A restart would not find the bench as it is now");
    } else if (now != null && latchAlarm) {
      now.interlock().release(LATCH);
    }
    latchAlarm = failure.isPresent();
  }

  private void askStatusRegularly() {
    own.at(own.nanos() + STATUS_NANOS, this::askStatusRegularly);
    own.execute(() -> askStatus(true));
  }

  private void askStatus(boolean regular) {
    if (current != null) {
      interlock()
          .status(
              status -> {
                BenchObserver follower = observer;
                if (follower != null) {
                  follower.status(status, regular);
                }
                Objects.requireNonNull(nextStatus.getAndSet(new CompletableFuture<>()))
                    .complete(status);
              });
    }
  }

  private void fault(Throwable failure) {
    if (trips().stream().noneMatch(trip -> trip.rule().equals("gateway-fault"))) {
      emergencyStop(
          new Trip("gateway-fault", "gateway", "an internal error in labgate: " + failure));
    }
  }
}
