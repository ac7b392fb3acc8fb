package dev.labgate.internal.agent;

import java.util.Map;

/**
 * An agent from another module, named {@code WORD} or {@code WORD:ARGUMENT}, and found by {@link
 * java.util.ServiceLoader}. Its methods refuse with a message for the user.
 */
public interface AgentProvider {
  String word();

  /** {@code argument} is empty if none was given. */
  AgentFactory open(String argument, Map<String, String> environment);

  /** All that makes it another agent when changed, in words. It holds no secret. */
  String identity(String argument, Map<String, String> environment);
}
