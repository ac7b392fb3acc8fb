package dev.labgate.internal.queue;

import dev.labgate.internal.service.Caller;
import dev.labgate.internal.service.CheckedRequest;
import dev.labgate.internal.service.StartRequest;
import java.util.Optional;
import java.util.function.Consumer;

/** What a queue needs of its bench. An operation throws as those of {@code BenchService} do. */
public interface QueuedBench {
  /**
   * The bench now.
   *
   * @param lastRun the run under way, or else the last on this vessel; empty if there is none
   * @param answering whether every device has answered
   * @param vesselUsed false only from a fresh vessel until the next run
   * @param stops how many emergency stops have been asked for
   */
  record Condition(
      String lastRun,
      boolean running,
      boolean tripped,
      boolean answering,
      boolean vesselUsed,
      long stops) {}

  /** How a run ended, by the journal. */
  record RunEnd(String outcome, String detail) {}

  boolean simulated();

  /** Never waits. */
  Condition condition();

  /** Refuses a request that could not be started, and touches nothing. */
  CheckedRequest check(StartRequest order);

  /** Tells {@code beforeRecord} the run's id first. If that throws, there is no run. */
  void start(StartRequest order, Caller caller, Consumer<String> beforeRecord);

  /** Cancels this run if it is still under way, and no other. */
  void cancel(String runId, Caller caller);

  /** Gives a simulation a fresh vessel and bottles, and ends its trips. */
  void renew();

  /** Empty if the journal has no such run. */
  Optional<RunEnd> recorded(String runId);

  void tell(String news);

  /** Also calls those whom the bench file names. */
  void callPerson(String news);
}
