package dev.labgate.internal.serve;

import dev.labgate.api.bench.Condition;
import dev.labgate.internal.journal.Journal;
import dev.labgate.internal.queue.QueuedBench;
import dev.labgate.internal.service.Caller;
import dev.labgate.internal.service.CheckedRequest;
import dev.labgate.internal.service.StartRequest;
import java.util.Optional;
import java.util.function.Consumer;

/** A served bench as its queue sees it. */
public final class ServedQueueBench implements QueuedBench {
  private static final Caller QUEUE = Caller.person("the queue");

  private final ServedBenchService service;
  private final ServedBench servedBench;

  public ServedQueueBench(ServedBenchService service, ServedBench servedBench) {
    this.service = service;
    this.servedBench = servedBench;
  }

  @Override
  public boolean simulated() {
    return servedBench.simulation != null;
  }

  @Override
  public Condition condition() {
    ServedRun run = service.runs().latest();
    return new Condition(
        run == null ? "" : run.id(),
        run != null && !run.finished().isDone(),
        !servedBench.session.trips().isEmpty(),
        servedBench.session.unreachable().isEmpty(),
        service.runs().vesselUsed(),
        service.stops());
  }

  @Override
  public CheckedRequest check(StartRequest order) {
    return service.runs().check(order);
  }

  @Override
  public void start(StartRequest order, Caller caller, Consumer<String> beforeRecord) {
    service.start(order, caller, beforeRecord);
  }

  @Override
  public void cancel(String runId, Caller caller) {
    service
        .runs()
        .started(runId)
        .ifPresent(
            run -> {
              servedBench.done(caller, "cancelled the run");
              run.cancel("cancelled by " + caller.name());
            });
  }

  @Override
  public void renew() {
    service.renew(QUEUE);
  }

  @Override
  public Optional<RunEnd> recorded(String runId) {
    try (Journal journal = Journal.read(servedBench.context.dataDir())) {
      return Optional.of(runId)
          .filter(journal.ids()::contains)
          .map(journal::summary)
          .map(run -> new RunEnd(run.outcome(), EventFeed.cut(run.end().path("reason").asText())));
    }
  }

  @Override
  public void tell(String news) {
    servedBench.events.tell("queue", "", servedBench.shown(news));
  }

  @Override
  public void callPerson(String news) {
    tell(news);
    servedBench.notifications().queueWaits(servedBench.shown(news));
  }
}
