package dev.labgate.internal.cli;

import dev.labgate.api.bench.Bench;
import dev.labgate.api.bench.Secret;
import dev.labgate.internal.files.BenchFile;
import dev.labgate.internal.files.Stage;
import dev.labgate.internal.live.Ground;
import dev.labgate.internal.serve.Simulation;
import dev.labgate.internal.station.RunOrder;
import dev.labgate.internal.station.Snapshot;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** A station in this process, on the simulator at its top speed, whatever its stage. */
final class Served {
  static final String TOKEN = "the-operator-token-of-this-test";

  final Simulation simulation;
  final Premises premises;
  final ServedStation station;

  Served(Path data) {
    this(data, BenchFile.load(BenchFile.REFERENCE), Stage.SIMULATION, ground -> ground);
  }

  Served(Path data, BenchFile file, Stage stage, UnaryOperator<Ground> wrap) {
    Bench bench = file.atStage(stage).bench();
    PrintStream none = new PrintStream(OutputStream.nullOutputStream());
    RunSite site =
        new RunSite(file, Optional.empty(), "", "", data, new Output(none, none, false, false));
    simulation = new Simulation(bench, 1, 1000);
    premises = new Premises(site, stage, wrap.apply(simulation), new Secret(TOKEN));
    station =
        new ServedStation(
            premises,
            new Offers(bench, stage == Stage.SIMULATION, List.of(), List.of(), text -> text));
    station.open();
  }

  static RunOrder target(String target) {
    return new RunOrder(target, null, List.of(), null, null, null, null);
  }

  Snapshot until(String status) {
    return until(now -> now.status().equals(status));
  }

  Snapshot untilRun(String status) {
    return until(now -> now.run() != null && now.run().status().equals(status));
  }

  Snapshot after(double seconds) {
    double thenS = station.snapshot().timeS() + seconds;
    return until(now -> now.timeS() >= thenS);
  }

  /** Looks again each time that the simulated clock has moved on a little. */
  Snapshot until(Predicate<Snapshot> wanted) {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(120);
    Snapshot now = station.snapshot();
    while (!wanted.test(now)) {
      if (System.nanoTime() - deadline > 0) {
        throw new AssertionError("waited in vain at " + now);
      }
      CompletableFuture<Boolean> moved = new CompletableFuture<>();
      simulation
          .scheduler()
          .at(simulation.scheduler().nanos() + 50_000_000, () -> moved.complete(true));
      moved.orTimeout(120, TimeUnit.SECONDS).join();
      now = station.snapshot();
    }
    return now;
  }

  void close() throws InterruptedException {
    station.close();
    premises.close();
    simulation.close();
  }
}
