package dev.labgate.internal.cli;

import dev.labgate.internal.agent.Agents;
import dev.labgate.internal.agent.Target;
import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.files.BenchFile;
import dev.labgate.internal.journal.Journal;
import dev.labgate.internal.journal.RunSummary;
import dev.labgate.internal.journal.format.Assignment;
import dev.labgate.internal.live.Shutdown;
import dev.labgate.internal.live.Threads;
import dev.labgate.internal.loop.Loop;
import dev.labgate.internal.serve.Answers;
import dev.labgate.internal.station.Refusal;
import dev.labgate.internal.station.RunOrder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Repeats recorded runs on simulators of their own, one at a time, beside the served bench. */
final class Reruns implements AutoCloseable {
  /** The kind of event that records a fault which was injected during a run. */
  static final String FAULT = "fault";

  private static final long PATIENCE_S = 8;

  private final Premises premises;
  private final Offers offers;
  private volatile CompletableFuture<Boolean> ended = CompletableFuture.completedFuture(true);
  private volatile @Nullable Loop loop;

  Reruns(Premises premises, Offers offers) {
    this.premises = premises;
    this.offers = offers;
  }

  String run(String runId, RunOrder changes) {
    CompletableFuture<String> begun = new CompletableFuture<>();
    CompletableFuture<Boolean> over = launch(runId, changes, begun);
    Answers.within(PATIENCE_S, over);
    return Answers.within(1, begun)
        .orElseThrow(() -> new Refusal(Refusal.Kind.UNAVAILABLE, "the rerun is slow to begin"));
  }

  @Override
  public void close() {
    Loop running = loop;
    if (running != null) {
      running.cancel(Shutdown.REASON);
    }
    Answers.within(2, ended.exceptionally(failure -> true));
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
      String runId, RunOrder changes, CompletableFuture<String> begun) {
    if (!ended.isDone()) {
      throw Refusal.conflict("another rerun is under way; wait for it to end");
    }
    Conductor conductor = conductor(runId, changes, begun);
    CompletableFuture<Boolean> over = new CompletableFuture<>();
    ended = over;
    Threads.start(
        "rerun",
        () -> {
          try (conductor) {
            conductor.conduct();
          } catch (IOException | RuntimeException failure) {
            over.completeExceptionally(failure);
          } finally {
            loop = null;
            over.complete(true);
          }
        });
    return over.thenApply(done -> begun.complete(conductor.id()));
  }

  private Conductor conductor(String runId, RunOrder changes, CompletableFuture<String> begun) {
    RunSite served = premises.site;
    try (Journal journal = Journal.read(served.dataDir())) {
      RunSummary run = journal.summary(resolve(journal, runId));
      Assignment asked = Assignment.read(journal, run);
      RunRequest request = request(asked, changes);
      request.faults =
          Stream.concat(
                  asked.faults().stream(),
                  journal.landmarks(run.id(), FAULT).stream().map(entry -> entry.text(FAULT)))
              .distinct()
              .toList();
      CompletableFuture<String> id = new CompletableFuture<>();
      request.onPlan =
          plan ->
              plan.onStart(
                  started -> {
                    loop = started;
                    begun.complete(id.join());
                  });
      BenchFile file = Assignment.benchFile(journal, run);
      Conductor conductor =
          new Conductor(
              request,
              new RunSite(
                  file,
                  Optional.of(asked.benchSource()),
                  "",
                  "",
                  served.dataDir(),
                  served.output()));
      id.complete(conductor.id());
      return conductor;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private RunRequest request(Assignment asked, RunOrder changes) {
    RunRequest request = RunRequest.repeating(asked);
    request.ownsProcess = false;
    request.maxTime = (long) Math.ceil(asked.maxTimeS()) + "s";
    request.agent = offers.agent(changes);
    if (changes.goal() != null) {
      request.goal = changes.goal();
      request.target = Target.NONE;
    } else if (request.agent == null && asked.recipe() == null) {
      request.agent = offers.recorded(asked.agent());
    }
    // Nobody is there to answer a recipe's questions.
    request.recipe.rehearse = asked.recipe() != null;
    request.agents = bench -> Agents.named(request.agent(bench), bench, premises.withheld);
    return request;
  }
}
