package dev.labgate.internal.agent;

/** An agent hung, died or broke its protocol for good. The message is for the operator. */
public final class AgentFailure extends RuntimeException {
  public AgentFailure(String message) {
    super(message);
  }
}
