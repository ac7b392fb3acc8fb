package dev.labgate.internal.serve;

import dev.labgate.api.bench.Bench;
import dev.labgate.api.bench.Secret;
import dev.labgate.internal.files.BenchFile;
import dev.labgate.internal.files.Stage;
import dev.labgate.internal.journal.RunLabels;
import dev.labgate.internal.run.RunContext;
import dev.labgate.internal.service.Snapshot;
import dev.labgate.internal.service.StartRequest;
import dev.labgate.internal.session.Backend;
import dev.labgate.internal.sim.PlantOptions;
import dev.labgate.internal.terminal.Terminal;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** A station in this process, on the simulator at its top speed, whatever its stage. */
public final class ServedFixture {
  static final String TOKEN = "the-operator-token-of-this-test";

  public final PacedBackend simulation;
  final ServedBench servedBench;
  public final ServedBenchService service;

  public ServedFixture(Path data) {
    this(data, BenchFile.load(BenchFile.REFERENCE), Stage.SIMULATION, backend -> backend);
  }

  public ServedFixture(Path data, BenchFile file, Stage stage, UnaryOperator<Backend> wrap) {
    Bench bench = file.atStage(stage).bench();
    PrintStream none = new PrintStream(OutputStream.nullOutputStream());
    RunContext context =
        new RunContext(
            file, Optional.empty(), "", "", data, new Terminal(none, none, false, false));
    simulation = new PacedBackend(bench, 1, 1000, PlantOptions.DEFAULT);
    try {
      servedBench = new ServedBench(context, stage, wrap.apply(simulation), new Secret(TOKEN));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    service =
        new ServedBenchService(
            servedBench,
            new AllowedAgents(
                bench, stage == Stage.SIMULATION, List.of(), List.of(), text -> text));
    service.open();
  }

  public static StartRequest target(String target) {
    return new StartRequest(target, null, null, List.of(), null, null, null, null, RunLabels.NONE);
  }

  public Snapshot until(String status) {
    return until(now -> now.status().equals(status));
  }

  public Snapshot untilRun(String status) {
    return until(now -> now.run() != null && now.run().status().equals(status));
  }

  public Snapshot after(double seconds) {
    double thenS = service.snapshot().timeS() + seconds;
    return until(now -> now.timeS() >= thenS);
  }

  /** Looks again each time that the simulated clock has moved on a little. */
  public Snapshot until(Predicate<Snapshot> wanted) {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(120);
    Snapshot now = service.snapshot();
    while (!wanted.test(now)) {
      if (System.nanoTime() - deadline > 0) {
        throw new AssertionError("waited in vain at " + now);
      }
      CompletableFuture<Boolean> moved = new CompletableFuture<>();
      simulation
          .scheduler()
          .at(simulation.scheduler().nanos() + 50_000_000, () -> moved.complete(true));
      moved.orTimeout(120, TimeUnit.SECONDS).join();
      now = service.snapshot();
    }
    return now;
  }

  public void close() throws IOException {
    service.close();
    servedBench.close();
    simulation.close();
  }
}
