package dev.labgate.internal.cli;

/** Ends a subcommand with a message and one of the {@link Exit} codes. */
final class Failure extends RuntimeException {
  private final int exitCode;

  Failure(int exitCode, String message) {
    super(message);
    this.exitCode = exitCode;
  }

  int exitCode() {
    return exitCode;
  }
}
