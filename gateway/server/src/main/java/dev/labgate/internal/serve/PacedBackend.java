package dev.labgate.internal.serve;

import dev.labgate.api.Clock;
import dev.labgate.api.Connection;
import dev.labgate.api.Scheduler;
import dev.labgate.api.bench.Bench;
import dev.labgate.internal.agent.Action;
import dev.labgate.internal.agent.State;
import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.live.ThreadScheduler;
import dev.labgate.internal.rig.Rig;
import dev.labgate.internal.service.Refusal;
import dev.labgate.internal.session.Backend;
import dev.labgate.internal.session.BenchSession;
import dev.labgate.internal.sim.Fault;
import dev.labgate.internal.sim.PlantOptions;
import dev.labgate.internal.sim.SimulatedBench;
import dev.labgate.internal.sim.UnattendedPlant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;

/** One simulated vessel that lasts from run to run, paced against real time. */
public final class PacedBackend implements Backend, AutoCloseable {
  private static final int FASTEST = 1000;
  private static final int MOST_FAULTS = 100;

  private final Bench bench;
  private final long seed;
  private final PlantOptions options;
  private final PacedScheduler scheduler;
  private final List<Fault> faults = new CopyOnWriteArrayList<>();
  private volatile SimulatedBench plant;
  private boolean held;

  public PacedBackend(Bench bench, long seed, double speed, PlantOptions options) {
    this.options = options;
    this.bench = bench;
    this.seed = seed;
    scheduler = new PacedScheduler(System::nanoTime, checked(speed));
    plant = SimulatedBench.of(bench, scheduler, seed, options);
    scheduler.start();
  }

  @Override
  public Scheduler scheduler() {
    return scheduler;
  }

  @Override
  public Map<String, Connection> connections() {
    return plant.connections();
  }

  /** While the loop works, time passes as it would on a bench, and the interlock goes on. */
  @Override
  public LoopThread loopThread() {
    ThreadScheduler thread = ThreadScheduler.start("loop", () -> 0, failure -> {});
    PacedLoop loop = new PacedLoop(thread);
    return new LoopThread(loop, loop::leave);
  }

  public double speed() {
    return scheduler.speed();
  }

  public void setSpeed(double speed) {
    scheduler.setSpeed(checked(speed));
  }

  /** Keeps to real time for as long as a person is waited for. */
  public synchronized void waitingForPerson(boolean waiting) {
    if (waiting && !held) {
      scheduler.hold();
    } else if (!waiting && held) {
      scheduler.release();
    }
    held = waiting;
  }

  /** Starts a fault, whose time counts from now. */
  public synchronized void inject(Fault fault) {
    if (faults.size() >= MOST_FAULTS) {
      throw Refusal.conflict("this simulation has " + MOST_FAULTS + " faults already; renew it");
    }
    long dueNanos = scheduler.nanos() + Clock.toNanos(fault.atSeconds());
    faults.add(fault.at(Math.floor(Clock.toSeconds(dueNanos))));
    SimulatedBench broken = plant;
    scheduler.at(dueNanos, () -> broken.inject(fault.at(0)));
  }

  /** Each with its time on this clock. */
  public List<Fault> faults() {
    return List.copyOf(faults);
  }

  /** Call it on the scheduler. */
  public void refill(String pump, double ml) {
    plant.refill(pump, ml);
  }

  /** Does what a recipe's person would. */
  public void byHand(Action.ByHand done) {
    scheduler.execute(() -> Rig.byHand(plant, done));
  }

  /** Starts the true state's extremes afresh, for a run that begins. Call it on the scheduler. */
  public void beginRun() {
    plant.restartExtremes();
  }

  /** Call it on the scheduler. */
  public State trueState() {
    return Rig.stateOf(plant.truth());
  }

  /** What would follow if the bench were now left alone. Call it on the scheduler. */
  public UnattendedPlant leaveCopyAlone(BenchSession session) {
    return Rig.leaveCopyAlone(bench, plant, session);
  }

  public long seed() {
    return seed;
  }

  /** Call it on the scheduler, between two interlocks. */
  public void freshVessel() {
    plant.freshVessel();
  }

  /**
   * Goes on with a plant that has been built again. Call it on the scheduler, between two
   * interlocks.
   *
   * @param had its faults, with their times on the rig's clock
   */
  public synchronized void takeOver(Rig rig, List<Fault> had) {
    plant = rig.simulator();
    plant.moveTo(scheduler);
    faults.clear();
    double originS = Clock.toSeconds(scheduler.nanos() - rig.scheduler().nanos());
    had.forEach(
        fault -> faults.add(fault.at(Math.max(0, Math.floor(originS + fault.atSeconds())))));
  }

  /** A fresh bench. Call it on the scheduler, between two interlocks. */
  public void renew() {
    plant = SimulatedBench.of(bench, scheduler, seed, options);
    faults.clear();
  }

  @Override
  public void close() {
    scheduler.close();
  }

  private static double checked(double speed) {
    if (!(speed >= 1 && speed <= FASTEST)) {
      throw new BadInput("the speed must be from 1 to " + FASTEST);
    }
    return speed;
  }

  /** Hands each of the loop's tasks to its thread when it is due, and holds the pace meanwhile. */
  private final class PacedLoop implements Scheduler {
    private final ThreadScheduler thread;
    private int working;
    private boolean left;

    PacedLoop(ThreadScheduler thread) {
      this.thread = thread;
    }

    @Override
    public long nanos() {
      return scheduler.nanos();
    }

    @Override
    public void at(long nanos, Runnable task) {
      scheduler.at(nanos, () -> hand(task));
    }

    private synchronized void hand(Runnable task) {
      if (!left) {
        working++;
        scheduler.hold();
        thread.execute(
            () -> {
              try {
                task.run();
              } finally {
                done();
              }
            });
      }
    }

    private synchronized void done() {
      if (working > 0) {
        working--;
        scheduler.release();
      }
    }

    /** An agent that still hangs holds the pace no longer. */
    synchronized void leave() {
      left = true;
      thread.close();
      while (working > 0) {
        done();
      }
    }
  }
}
