package dev.labgate.internal.service;

/** A request that makes sense, and cannot be met now. The message is for a person. */
public final class Refusal extends RuntimeException {
  /** Why not. */
  public enum Kind {
    /** The bench is in another state: tripped, busy with a run, or without one. */
    CONFLICT,
    /** No such run, approval or question. */
    NOT_FOUND,
    /** Past the time that the request gave itself. */
    EXPIRED,
    /** Not for this caller. */
    FORBIDDEN,
    /** The interlock, a device or the journal did not answer. */
    UNAVAILABLE
  }

  private final Kind kind;

  public Refusal(Kind kind, String message) {
    super(message);
    this.kind = kind;
  }

  public static Refusal conflict(String message) {
    return new Refusal(Kind.CONFLICT, message);
  }

  public Kind kind() {
    return kind;
  }
}
