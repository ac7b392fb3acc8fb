package dev.labgate.internal.loop;

import java.util.Locale;

/** How a run ended, and why, in words for the operator. */
public record Ending(Kind kind, String message) {
  /** The outcomes of a run. */
  public enum Kind {
    SUCCEEDED,
    FAILED,
    TRIPPED,
    CANCELLED,
    /** A device did not answer at the start, and nothing was asked of the bench. */
    UNREACHABLE;

    /** As results spell it. */
    public String text() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public static Ending succeeded(String message) {
    return new Ending(Kind.SUCCEEDED, message);
  }

  public static Ending failed(String message) {
    return new Ending(Kind.FAILED, message);
  }
}
