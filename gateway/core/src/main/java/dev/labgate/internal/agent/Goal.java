package dev.labgate.internal.agent;

import org.jspecify.annotations.Nullable;

/**
 * A task in plain words, which an agent that plans turns into targets.
 *
 * @param maxTimeS the run's time limit, which a plan must fit
 * @param reviewer who must agree to the plan before anything is done; null if nobody must
 */
public record Goal(String text, double maxTimeS, @Nullable Reviewer reviewer) {
  public static final int MAX_LENGTH = 2000;

  /** Asked in each decision until there is an answer. */
  @FunctionalInterface
  public interface Reviewer {
    @Nullable Answer on(String plan);

    /** The run is over: stop waiting. Called from any thread. */
    default void leave() {}
  }

  /** What a person said to a plan. */
  public record Answer(boolean yes, String operator) {}

  public Goal {
    if (text.isBlank() || text.length() > MAX_LENGTH) {
      throw new IllegalArgumentException(
          "--goal: expected a task in up to " + MAX_LENGTH + " characters");
    }
  }
}
