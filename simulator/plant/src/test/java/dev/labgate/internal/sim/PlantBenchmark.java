package dev.labgate.internal.sim;

import dev.labgate.api.Clock;
import dev.labgate.api.Command;
import dev.labgate.api.Connection;
import dev.labgate.api.Poll;
import dev.labgate.api.Scheduler;
import dev.labgate.api.SensorClient;
import dev.labgate.api.bench.Bench;
import dev.labgate.api.bench.Device;
import dev.labgate.api.bench.Setting;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;

/**
 * The processor time that scheduler, plant and twins take for a simulated second of the reference
 * bench, beside a baseline of the same polls answered by nothing. The simulator's page says how to
 * run it.
 */
public final class PlantBenchmark {
  private static final int TASK_S = 1200;
  private static final int TASKS = 200;
  private static final int ROUNDS = 12;
  private static final Bench BENCH = Benches.reference();

  private PlantBenchmark() {}

  public static void main(String[] arguments) {
    double baseline = nanosPerTask(PlantBenchmark::emptyTask, TASKS) / TASK_S;
    double whole = nanosPerTask(PlantBenchmark::task, TASKS) / TASK_S;
    double building =
        nanosPerTask(seed -> build(new VirtualScheduler(), seed).connections().size(), 20 * TASKS);
    System.out.printf(
        Locale.ROOT,
        "baseline %.0f ns/s; with plant and twins %.0f ns/s (%.1f times); building a bench %.1f us%n",
        baseline,
        whole,
        whole / baseline,
        building / 1000);
  }

  /** The best round, by this thread's processor time, so that other load matters little. */
  private static double nanosPerTask(LongUnaryOperator task, int tasks) {
    long best = Long.MAX_VALUE;
    long work = 0;
    for (int round = 0; round < ROUNDS; round++) {
      long before = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
      for (int seed = 0; seed < tasks; seed++) {
        work += task.applyAsLong(seed);
      }
      best = Math.min(best, ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - before);
    }
    if (work == 0) {
      throw new IllegalStateException("nothing ran");
    }
    return (double) best / tasks;
  }

  private static SimulatedBench build(Scheduler scheduler, long seed) {
    return SimulatedBench.of(BENCH, scheduler, seed, PlantOptions.DEFAULT.withVariation(0.3));
  }

  /** Heats all the way, renews a lease every 3 s and doses every 30 s. */
  private static long task(long seed) {
    VirtualScheduler scheduler = new VirtualScheduler();
    Map<String, Connection> devices = build(scheduler, seed).connections();
    BiConsumer<String, Command> send =
        (name, command) -> devices.get(name).actuator().send(command, outcome -> {});
    send.accept("stirrer", new Command.SetStir(300));
    scheduler.at(
        Clock.toNanos(10), () -> send.accept("thermostat", new Command.SetTemperature(55)));
    every(scheduler, 3, () -> send.accept("thermostat-cutoff", new Command.SwitchOn(10)));
    every(
        scheduler,
        30,
        () -> {
          send.accept("acid-cutoff", new Command.SwitchOn(1.5));
          send.accept("acid-pump", new Command.Dose(0.5));
        });
    return pollAll(scheduler, device -> devices.get(device.name()).sensor());
  }

  private static long emptyTask(long seed) {
    VirtualScheduler scheduler = new VirtualScheduler();
    Poll nothing = new Poll.Answered(List.of());
    return pollAll(
        scheduler,
        device ->
            done ->
                scheduler.at(scheduler.nanos() + 100_000_000 + seed, () -> done.accept(nothing)));
  }

  private static long pollAll(VirtualScheduler scheduler, Function<Device, SensorClient> sensors) {
    long[] answers = {0};
    Consumer<Poll> count =
        poll ->
            answers[0] +=
                poll instanceof Poll.Answered answered ? 1 + answered.readings().size() : 0;
    for (Device device : BENCH.devices()) {
      SensorClient sensor = sensors.apply(device);
      every(scheduler, device.number(Setting.POLL_S), () -> sensor.read(count));
    }
    scheduler.runFor(TASK_S);
    return answers[0];
  }

  private static void every(Scheduler scheduler, double seconds, Runnable action) {
    long period = Clock.toNanos(seconds);
    scheduler.execute(
        new Runnable() {
          @Override
          public void run() {
            action.run();
            scheduler.at(scheduler.nanos() + period, this);
          }
        });
  }
}
