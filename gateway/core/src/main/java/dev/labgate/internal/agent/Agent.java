package dev.labgate.internal.agent;

/** Decides what to do on a bench, for one run. Nothing that it asks is trusted. */
@FunctionalInterface
public interface Agent {
  /**
   * Answers one observation. It may block: the interlock does not wait for it.
   *
   * @throws AgentFailure if it cannot go on; any exception fails the run
   */
  Decision decide(Observation observation);

  /** The run is over: give up a decision in progress. Called from any thread; must not block. */
  default void abort() {}
}
