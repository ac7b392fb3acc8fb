package dev.labgate.internal.serve;

import dev.labgate.internal.agent.Target;
import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.history.RerunStart;
import dev.labgate.internal.journal.Journal;
import dev.labgate.internal.journal.RunSummary;
import dev.labgate.internal.journal.format.RecordedTask;
import dev.labgate.internal.live.Shutdown;
import dev.labgate.internal.live.Threads;
import dev.labgate.internal.loop.Loop;
import dev.labgate.internal.run.RunContext;
import dev.labgate.internal.run.RunRequest;
import dev.labgate.internal.run.SingleRun;
import dev.labgate.internal.service.Caller;
import dev.labgate.internal.service.Refusal;
import dev.labgate.internal.service.StartRequest;
import dev.labgate.internal.terminal.Terminal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Repeats recorded runs, and rehearses new ones, on simulators of their own, one at a time, beside
 * the served bench.
 */
final class Reruns implements AutoCloseable {
  private static final long PATIENCE_S = 8;

  private final ServedBench servedBench;
  private final AllowedAgents allowedAgents;
  private volatile CompletableFuture<Boolean> ended = CompletableFuture.completedFuture(true);
  private volatile @Nullable Loop loop;

  Reruns(ServedBench servedBench, AllowedAgents allowedAgents) {
    this.servedBench = servedBench;
    this.allowedAgents = allowedAgents;
  }

  String run(String runId, StartRequest changes) {
    RunContext served = servedBench.context;
    try (Journal journal = Journal.read(served.dataDir())) {
      RunSummary run = journal.summary(resolve(journal, runId));
      RecordedTask asked = RecordedTask.read(journal, run);
      RunRequest request = request(asked, changes);
      request.rerunOf = run.id();
      request.faults = RerunStart.faults(journal, run.id(), asked);
      return simulate(
          request,
          new RunContext(
              RerunStart.of(journal, run, RecordedTask.benchFile(journal, run)).file(),
              Optional.of(asked.benchSource()),
              "",
              "",
              served.dataDir(),
              served.output()));
    }
  }

  String rehearse(StartRequest order, Caller caller) {
    RunRequest request = allowedAgents.request(order);
    if (caller.agent()
        && !request.recipe.given()
        && !AllowedAgents.BUILT_IN.contains(request.agent(servedBench.bench))) {
      throw new Refusal(
          Refusal.Kind.FORBIDDEN,
          "only a person can have a program or a language model rehearse; name a recipe or a built-in agent");
    }
    request.recipe.rehearse = request.recipe.given();
    return simulate(request, servedBench.context.heardBy(Terminal.SILENT));
  }

  private String simulate(RunRequest request, RunContext context) {
    request.ownsProcess = false;
    request.beside = servedBench.simulation == null ? servedBench.context.file() : null;
    CompletableFuture<String> begun = new CompletableFuture<>();
    CompletableFuture<Boolean> over = launch(request, context, begun);
    BoundedWait.within(PATIENCE_S, over);
    return BoundedWait.within(1, begun)
        .orElseThrow(() -> new Refusal(Refusal.Kind.UNAVAILABLE, "the rerun is slow to begin"));
  }

  @Override
  public void close() {
    Loop running = loop;
    if (running != null) {
      running.cancel(Shutdown.REASON);
    }
    BoundedWait.within(2, ended.exceptionally(failure -> true));
  }

  /** The id that this is, begins or ends. */
  static String resolve(Journal journal, String runId) {
    try {
      return journal.resolve(runId);
    } catch (BadInput none) {
      throw new Refusal(Refusal.Kind.NOT_FOUND, String.valueOf(none.getMessage()));
    }
  }

  private synchronized CompletableFuture<Boolean> launch(
      RunRequest request, RunContext context, CompletableFuture<String> begun) {
    if (!ended.isDone()) {
      throw Refusal.conflict("another rerun or rehearsal is under way; wait for it to end");
    }
    SingleRun rerun = singleRun(request, context, begun);
    CompletableFuture<Boolean> over = new CompletableFuture<>();
    ended = over;
    Threads.start(
        "rerun",
        () -> {
          try (rerun) {
            rerun.run();
          } catch (IOException | RuntimeException failure) {
            over.completeExceptionally(failure);
          } finally {
            loop = null;
            over.complete(true);
          }
        });
    return over.thenApply(done -> begun.complete(rerun.id()));
  }

  private SingleRun singleRun(
      RunRequest request, RunContext context, CompletableFuture<String> begun) {
    try {
      CompletableFuture<String> id = new CompletableFuture<>();
      request.onPlan =
          plan ->
              plan.onStart(
                  started -> {
                    loop = started;
                    begun.complete(id.join());
                  });
      SingleRun rerun = new SingleRun(request, context);
      id.complete(rerun.id());
      return rerun;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private RunRequest request(RecordedTask asked, StartRequest changes) {
    RunRequest request = RunRequest.repeating(asked);
    request.maxTime = (long) Math.ceil(asked.maxTimeS()) + "s";
    request.agent = allowedAgents.agent(changes);
    if (changes.goal() != null) {
      request.goal = changes.goal();
      request.target = Target.NONE;
    }
    // A new goal needs a planning agent, which a target's run may not have had.
    boolean sameKind = (request.goal == null) == (asked.goal() == null);
    if (request.agent == null && asked.recipe() == null && sameKind) {
      request.agent = allowedAgents.recorded(asked.agent());
    }
    // Nobody is there to answer a recipe's questions.
    request.recipe.rehearse = asked.recipe() != null;

    return request;
  }
}
