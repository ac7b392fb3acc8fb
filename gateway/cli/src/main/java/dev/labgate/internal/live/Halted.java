package dev.labgate.internal.live;

/** Ends a procedure before its last step. The message is for the operator. */
public final class Halted extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Why. */
  public enum Cause {
    FAILED,
    TRIPPED,
    UNREACHABLE
  }

  private final Cause why;

  public Halted(Cause why, String reason) {
    super(reason, null, false, false);
    this.why = why;
  }

  public static Halted failed(String reason) {
    return new Halted(Cause.FAILED, reason);
  }

  public Cause why() {
    return why;
  }

  public String reason() {
    return String.valueOf(getMessage());
  }
}
