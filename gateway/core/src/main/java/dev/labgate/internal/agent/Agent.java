package dev.labgate.internal.agent;

import java.util.List;

/** Decides what to do on a bench, for one run. Nothing that it asks is trusted. */
@FunctionalInterface
public interface Agent {
  /**
   * Answers one observation. It may block: the interlock does not wait for it.
   *
   * @throws AgentFailure if it cannot go on; any exception fails the run
   */
  Decision decide(Observation observation);

  /**
   * Takes a past turn as its own: it saw this, and did that. An agent that keeps nothing but what
   * it observes needs only to be shown the turn.
   */
  default void recall(Observation seen, List<Action> did) {
    decide(seen);
  }

  /** The run is over: give up a decision in progress. Called from any thread; must not block. */
  default void abort() {}
}
