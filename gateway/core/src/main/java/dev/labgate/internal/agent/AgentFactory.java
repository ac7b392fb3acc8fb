package dev.labgate.internal.agent;

/** Gives an agent for each task, and owns whatever outlives one, such as an outside program. */
@FunctionalInterface
public interface AgentFactory extends AutoCloseable {
  /** An agent for a new task. An outside program that has crashed is started again. */
  Agent newAgent();

  /**
   * Whether its agents share one outside program or model, so that one runs at a time. Such agents
   * may also answer differently when a seed is repeated.
   */
  default boolean external() {
    return false;
  }

  /**
   * The same agents, set to a task in plain words.
   *
   * @throws IllegalArgumentException with a message for the user, if they cannot plan
   */
  default AgentFactory toward(Goal goal) {
    throw new IllegalArgumentException(
        "--goal needs an agent that plans: llm:plan, or llm:FILE with a prompt whose mode is plan");
  }

  /** What a language model is told before each question; empty for any other agent. */
  default String instructions() {
    return "";
  }

  @Override
  default void close() {}
}
