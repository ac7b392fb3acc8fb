package dev.labgate.internal.journal;

/** The first event of a run that is not as it was written. */
public final class Damage extends Exception {
  private final long seq;

  Damage(long seq, String problem) {
    super("event " + seq + " " + problem);
    this.seq = seq;
  }

  public long seq() {
    return seq;
  }
}
