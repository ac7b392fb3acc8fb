package dev.labgate.internal.sim;

import dev.labgate.api.Connection;
import dev.labgate.api.Scheduler;
import dev.labgate.api.bench.Bench;
import java.util.Map;

/** A bench in process: the connections that the gateway sees, and the truth behind them. */
public interface SimulatedBench {
  /** The physical plant, or the instant one for a bench with {@code rules: envelope}. */
  static SimulatedBench of(Bench bench, Scheduler scheduler, long seed, PlantOptions options) {
    return InstantBench.suits(bench)
        ? new InstantBench(bench, scheduler)
        : new PhysicalBench(bench, scheduler, seed, options);
  }

  /** A twin of each device, by name. Call them on the scheduler's thread. */
  Map<String, Connection> connections();

  /**
   * Starts a fault at its time, counted from the start of the task, or now if that has passed.
   *
   * @throws IllegalArgumentException if it fails {@link Fault#check}
   */
  void inject(Fault fault);

  /** Ends the faults of a device's measurements. */
  default void mendSensor(String device) {}

  /** Drops the faults whose time has not come. */
  default void cancelFaultsToCome() {}

  /** Starts the truth's extremes, and their time, again from now. */
  void restartExtremes();

  /** The vessel and its outputs as they are now, faults included, going on by another clock. */
  SimulatedBench copy(Scheduler scheduler);

  /** Goes on as it is by another clock, with fresh {@link #connections}. */
  void moveTo(Scheduler scheduler);

  /** Replaces the vessel's contents by those of the start. Devices, bottles and faults stay. */
  void freshVessel();

  /** Gives a pump a bottle that holds so much. The instant plant's never run out. */
  default void refill(String pump, double ml) {}

  /**
   * Adds by hand the liquid of this name, or the medium's solvent if there is none, and begins the
   * processes that wait for that name.
   */
  void add(String name, double ml);

  /** Takes liquid out by hand. */
  void sample(double ml);

  /** Disturbs the bench now. */
  void upset(Upset upset);

  /** A live view, for judges alone. Looking changes nothing. */
  Truth truth();

  /**
   * Starts another task on the same vessel, bottles and drift, with fresh {@link #connections}.
   * Faults are mended, and the truth's time, usage and extremes start again.
   */
  void nextTask(Scheduler scheduler);
}
