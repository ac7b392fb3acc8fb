package dev.labgate.internal.queue;

import dev.labgate.api.bench.Condition;
import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.service.Caller;
import dev.labgate.internal.service.CheckedRequest;
import dev.labgate.internal.service.StartRequest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;

/** A bench whose runs end when a test says so. Its journal outlives a gateway. */
public final class ScriptedQueueBench implements QueuedBench {
  final Map<String, RunEnd> journal = new HashMap<>();
  final List<String> started = new ArrayList<>();
  final List<String> starters = new ArrayList<>();
  final List<String> calls = new ArrayList<>();
  private final boolean simulated;
  String lastRun = "";
  boolean running;
  boolean tripped;
  boolean vesselUsed = true;
  long stops;
  int renewals;
  Runnable whileRenewing = () -> {};
  Runnable beforeJournal = () -> {};

  public ScriptedQueueBench(boolean simulated) {
    this.simulated = simulated;
  }

  void end(String outcome) {
    journal.put(lastRun, new RunEnd(outcome, ""));
    running = false;
    tripped = outcome.equals("tripped");
  }

  void freshVessel() {
    lastRun = "";
    vesselUsed = false;
  }

  void crash() {
    running = false;
    lastRun = "";
    vesselUsed = true;
  }

  @Override
  public boolean simulated() {
    return simulated;
  }

  @Override
  public Condition condition() {
    return new Condition(lastRun, running, tripped, true, vesselUsed, stops);
  }

  @Override
  public CheckedRequest check(StartRequest order) {
    if ("unfit".equals(order.recipe())) {
      throw new BadInput("it suits another bench");
    }
    return new CheckedRequest(String.valueOf(order.recipe()), 60, List.of());
  }

  @Override
  public void start(StartRequest order, Caller caller, Consumer<String> beforeRecord) {
    String id = "run-" + UUID.randomUUID();
    beforeRecord.accept(id);
    beforeJournal.run();
    journal.put(id, new RunEnd("interrupted", ""));
    started.add(order.recipe());
    starters.add(caller.name());
    lastRun = id;
    running = true;
    vesselUsed = true;
  }

  @Override
  public void cancel(String runId, Caller caller) {
    end("cancelled");
  }

  @Override
  public void renew() {
    renewals++;
    whileRenewing.run();
    tripped = false;
    freshVessel();
  }

  @Override
  public Optional<RunEnd> recorded(String runId) {
    return Optional.ofNullable(journal.get(runId));
  }

  @Override
  public void tell(String news) {}

  @Override
  public void callPerson(String news) {
    calls.add(news);
  }
}
