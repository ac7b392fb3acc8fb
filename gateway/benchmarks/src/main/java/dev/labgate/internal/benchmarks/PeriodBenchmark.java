package dev.labgate.internal.benchmarks;

import dev.labgate.api.ActuatorClient;
import dev.labgate.api.Clock;
import dev.labgate.api.Connection;
import dev.labgate.api.SensorClient;
import dev.labgate.api.bench.Bench;
import dev.labgate.api.bench.Setting;
import dev.labgate.api.bench.Settings;
import dev.labgate.interlock.Interlock;
import dev.labgate.internal.agent.Agent;
import dev.labgate.internal.agent.Decision;
import dev.labgate.internal.agent.Target;
import dev.labgate.internal.files.BenchFile;
import dev.labgate.internal.live.ThreadScheduler;
import dev.labgate.internal.loop.Loop;
import dev.labgate.internal.loop.Plan;
import dev.labgate.internal.sim.PlantOptions;
import dev.labgate.internal.sim.SimulatedBench;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * The interlock's period on real threads: all well, then with one device dead and the agent hung.
 */
final class PeriodBenchmark {
  private static final String WATCHED = "stirrer";
  private static final double PERIOD_S = 0.5;
  private static final int SECONDS = 30;

  private PeriodBenchmark() {}

  public static void main(String[] args) throws InterruptedException {
    double[] healthy = periodsMs(false);
    double[] troubled = periodsMs(true);
    print("all well", healthy, healthy);
    print("a device dead, the agent hung", troubled, healthy);
  }

  /** The sorted times between the polls of a device that is due at every tick. */
  private static double[] periodsMs(boolean troubled) throws InterruptedException {
    Bench bench =
        BenchFile.load(BenchFile.REFERENCE)
            .bench()
            .withDevices(
                device ->
                    device.name().equals(WATCHED)
                        ? device.with(Settings.NONE.with(Setting.POLL_S, PERIOD_S))
                        : device);
    long origin = System.nanoTime();
    Clock clock = () -> System.nanoTime() - origin;
    List<Long> polls = Collections.synchronizedList(new ArrayList<>());
    try (ThreadScheduler plant = ThreadScheduler.start("plant", clock, Throwable::printStackTrace);
        ThreadScheduler guard =
            ThreadScheduler.start("interlock", clock, Throwable::printStackTrace);
        ThreadScheduler deciding =
            ThreadScheduler.start("loop", clock, Throwable::printStackTrace)) {
      Map<String, Connection> wired = new HashMap<>();
      SimulatedBench.of(bench, plant, 1, PlantOptions.DEFAULT)
          .connections()
          .forEach(
              (name, twin) -> {
                SensorClient sensor =
                    done -> {
                      boolean started = clock.nanos() > Clock.toNanos(10);
                      if (started && name.equals(WATCHED)) {
                        polls.add(clock.nanos());
                      }
                      // A dead driver never even calls back.
                      if (!(troubled && started && name.equals("ph-meter"))) {
                        plant.execute(() -> twin.sensor().read(done));
                      }
                    };
                ActuatorClient actuator = twin.actuator();
                wired.put(
                    name,
                    new Connection(
                        sensor,
                        actuator == null
                            ? null
                            : (command, done) ->
                                plant.execute(() -> actuator.send(command, done))));
              });
      Agent agent =
          observation -> troubled ? new CompletableFuture<Decision>().join() : Decision.WAIT;
      Loop loop = new Loop(bench, deciding, agent, new Plan(Target.NONE));
      var run = loop.start(Interlock.on(bench, guard, wired).listener(loop).build());
      TimeUnit.SECONDS.sleep(10 + SECONDS);
      List<Long> times = List.copyOf(polls);
      if (run.isDone()) {
        throw new IllegalStateException("the run ended early: " + run.join().ending());
      }
      double[] periods = new double[times.size() - 1];
      Arrays.setAll(periods, i -> (times.get(i + 1) - times.get(i)) / 1e6);
      Arrays.sort(periods);
      return periods;
    }
  }

  private static void print(String name, double[] periods, double[] baseline) {
    double median = periods[periods.length / 2];
    System.out.printf(
        Locale.ROOT,
        "%s: %d periods, median %.1f ms (%.3f of all well), longest %.1f ms%n",
        name,
        periods.length,
        median,
        median / baseline[baseline.length / 2],
        periods[periods.length - 1]);
  }
}
