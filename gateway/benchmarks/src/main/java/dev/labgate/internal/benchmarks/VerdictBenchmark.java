package dev.labgate.internal.benchmarks;

import dev.labgate.api.Command;
import dev.labgate.api.bench.Bench;
import dev.labgate.interlock.Interlock;
import dev.labgate.interlock.Verdict;
import dev.labgate.internal.files.BenchFile;
import dev.labgate.internal.sim.PlantOptions;
import dev.labgate.internal.sim.SimulatedBench;
import dev.labgate.internal.sim.VirtualScheduler;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** One verdict on the reference bench while it heats and a dose mixes, through the public door. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(1)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 3, time = 1)
public class VerdictBenchmark {
  /** What is asked. A stop is put to no rule, and so is the baseline. */
  @SuppressWarnings("ImmutableEnumChecker") // Commands are records of numbers.
  public enum Request {
    STOP("acid-pump", new Command.Stop(), true),
    DOSE_PERMITTED("acid-pump", new Command.Dose(1), true),
    DOSE_VETOED("acid-pump", new Command.Dose(50), false),
    SETPOINT_PERMITTED("thermostat", new Command.SetTemperature(40), true),
    SETPOINT_VETOED("thermostat", new Command.SetTemperature(90), false);

    private final String device;
    private final Command command;
    private final boolean permitted;

    Request(String device, Command command, boolean permitted) {
      this.device = device;
      this.command = command;
      this.permitted = permitted;
    }
  }

  @Param public Request request = Request.STOP;

  private final Bench bench = BenchFile.load(BenchFile.REFERENCE).bench();
  private final VirtualScheduler time = new VirtualScheduler();
  private final Interlock interlock =
      Interlock.on(
              bench, time, SimulatedBench.of(bench, time, 1, PlantOptions.DEFAULT).connections())
          .build();

  private @Nullable Verdict latest;

  @Setup
  public void heatAndDose() {
    interlock.start();
    time.runFor(20);
    interlock.request("stirrer", new Command.SetStir(300), this::keep);
    time.runFor(10);
    interlock.request("thermostat", new Command.SetTemperature(37), this::keep);
    interlock.request("acid-pump", new Command.Dose(2), this::keep);
    time.runFor(10);
    if (verdict() instanceof Verdict.Permit != request.permitted) {
      throw new IllegalStateException(request + " got " + latest);
    }
  }

  @Benchmark
  public @Nullable Verdict verdict() {
    interlock.check(request.device, request.command, this::keep);
    time.runFor(0);
    return latest;
  }

  private void keep(Verdict verdict) {
    latest = verdict;
  }
}
