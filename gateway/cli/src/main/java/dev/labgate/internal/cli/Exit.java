package dev.labgate.internal.cli;

/** The exit codes, which scripts rely on. */
final class Exit {
  static final int DONE = 0;

  /** A target was missed, a gate failed or a reading was bad. */
  static final int MISSED = 1;

  static final int BAD_INPUT = 2;
  static final int TRIPPED = 3;

  /** A device or service could not be reached at the start. */
  static final int UNREACHABLE = 4;

  private Exit() {}
}
