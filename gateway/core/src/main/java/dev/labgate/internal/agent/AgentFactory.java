package dev.labgate.internal.agent;

/** Gives an agent for each task, and owns whatever outlives one, such as an outside program. */
@FunctionalInterface
public interface AgentFactory extends AutoCloseable {
  /** An agent for a new task. An outside program that has crashed is started again. */
  Agent newAgent();

  /**
   * Whether its agents share one outside program, so that only one may run at a time. Such agents
   * may also answer differently when a seed is repeated.
   */
  default boolean external() {
    return false;
  }

  @Override
  default void close() {}
}
