package dev.labgate.internal.service;

import java.time.Instant;
import java.util.function.BooleanSupplier;

/**
 * Who asks, as the journal will name them. An agent's commands go through the approval rules.
 *
 * @param authorised whether they still have the right with which they asked. Whatever has waited
 *     asks this again before it acts; it may block for half a second
 * @param expires after which the request is no longer wanted, as when the gateway was frozen
 */
public record Caller(String name, boolean agent, BooleanSupplier authorised, Instant expires) {
  /** With a request that never expires. */
  public Caller(String name, boolean agent, BooleanSupplier authorised) {
    this(name, agent, authorised, Instant.MAX);
  }

  /** Someone on this machine, who needs no token. */
  public Caller(String name, boolean agent) {
    this(name, agent, () -> true);
  }

  public static Caller person(String name) {
    return new Caller(name, false);
  }

  /** For a request that has been taken, and is meant to wait. */
  public Caller lasting() {
    return new Caller(name, agent, authorised);
  }

  /** Refuses to go on if the request has expired, or its caller has lost the right since asking. */
  public void confirm() {
    requireInTime();
    if (!authorised.getAsBoolean()) {
      throw new Refusal(Refusal.Kind.FORBIDDEN, whyWithdrawn());
    }
  }

  public void requireInTime() {
    if (Instant.now().isAfter(expires)) {
      throw new Refusal(Refusal.Kind.EXPIRED, "the command came too late, and nothing was done");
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
