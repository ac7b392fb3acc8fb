package dev.labgate.internal.service;

import java.util.function.BooleanSupplier;

/**
 * Who asks, as the journal will name them. An agent's commands go through the approval rules.
 *
 * @param authorised whether they still have the right with which they asked. Whatever has waited
 *     asks this again before it acts; it may block for half a second
 */
public record Caller(String name, boolean agent, BooleanSupplier authorised) {
  /** Someone on this machine, who needs no token. */
  public Caller(String name, boolean agent) {
    this(name, agent, () -> true);
  }

  public static Caller person(String name) {
    return new Caller(name, false);
  }

  /** Refuses to go on for a caller who has lost the right since asking. */
  public void confirm() {
    if (!authorised.getAsBoolean()) {
      throw new Refusal(Refusal.Kind.FORBIDDEN, whyWithdrawn());
    }
  }

  public void requirePerson() {
    if (agent) {
      throw new Refusal(Refusal.Kind.FORBIDDEN, "only a person can do this");
    }
  }

  public String whyWithdrawn() {
    return "the token of " + name + " is no longer valid, so its request is withdrawn";
  }
}
