package dev.labgate.internal.station;

/** Who asks, as the journal will name them. An agent's commands go through the approval rules. */
public record Caller(String name, boolean agent) {
  public static Caller person(String name) {
    return new Caller(name, false);
  }
}
