package dev.labgate.internal.cli;

import dev.labgate.internal.approval.Approvals;
import dev.labgate.internal.approval.Request;
import dev.labgate.internal.live.Threads;
import dev.labgate.internal.recipe.Desk;
import dev.labgate.internal.serve.ByHand;
import dev.labgate.internal.station.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What waits for a person on a served bench. Asking the approvals can mean waiting for the disk, so
 * a snapshot reads this copy.
 */
final class Waiting implements AutoCloseable {
  private static final long GLANCE_MILLIS = 200;

  private final Premises premises;
  private final ByHand byHand;
  private final Supplier<@Nullable ServedRun> active;
  private final CountDownLatch closed = new CountDownLatch(1);
  private volatile List<Snapshot.Approval> approvals = List.of();
  private volatile Snapshot.@Nullable Question question;

  Waiting(Premises premises, ByHand byHand, Supplier<@Nullable ServedRun> active) {
    this.premises = premises;
    this.byHand = byHand;
    this.active = active;
  }

  /** Keeps the time, since a request expires when it is looked at. */
  void start() {
    Threads.start(
        "waiting",
        () -> {
          try {
            while (!closed.await(GLANCE_MILLIS, TimeUnit.MILLISECONDS)) {
              refresh();
            }
          } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
          }
        });
  }

  List<Snapshot.Approval> approvals() {
    return approvals;
  }

  Snapshot.@Nullable Question question() {
    return question;
  }

  /** The run's approvals, and those of manual commands. */
  Stream<Approvals> desks() {
    ServedRun run = active.get();
    return Stream.concat(
        run == null ? Stream.empty() : run.approvals().stream(), Stream.of(byHand.approvals()));
  }

  synchronized void refresh() {
    ServedRun run = active.get();
    List<Snapshot.Approval> open = new ArrayList<>();
    Snapshot.Question asked = null;
    if (run != null) {
      run.approvals()
          .flatMap(Approvals::waiting)
          .ifPresent(request -> open.add(describe(request, run.agent(), run.reason())));
      asked =
          Optional.ofNullable(run.desk())
              .flatMap(Desk::question)
              .map(each -> new Snapshot.Question(each.number(), each.text()))
              .orElse(null);
    }
    Optional<Request> manual = byHand.approvals().waiting();
    manual.ifPresent(request -> open.add(describe(request, byHand.asker(), "")));
    for (Snapshot.Approval each : open) {
      if (approvals.stream().noneMatch(known -> known.id().equals(each.id()))) {
        String asks = each.askedBy() + " asks to " + each.command();
        premises.news.tell("approval", each.askedBy(), asks + " (approval " + each.id() + ")");
        manual
            .filter(request -> request.binding().id().equals(each.id()))
            .ifPresent(request -> premises.tidings().approval(request, asks));
      }
    }
    if (asked != null && !asked.equals(question)) {
      premises.news.tell("approval", "", "the run asks: " + asked.text());
    }
    approvals = List.copyOf(open);
    question = asked;
    if (premises.simulation != null) {
      premises.simulation.waitingForPerson(asked != null || !open.isEmpty());
    }
  }

  @Override
  public void close() {
    closed.countDown();
  }

  private static Snapshot.Approval describe(Request request, String agent, String reason) {
    return new Snapshot.Approval(
        request.binding().id(),
        request.operation().describe(),
        request.operation().kind().word(),
        request.operation().device(),
        request.operation().amount(),
        agent,
        reason,
        request.binding().expires());
  }
}
