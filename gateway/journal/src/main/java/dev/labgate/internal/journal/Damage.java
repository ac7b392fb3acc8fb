package dev.labgate.internal.journal;

/** The first event of a run that is not as it was written. */
public final class Damage extends Exception {
  private final long seq;

  private final String problem;

  Damage(long seq, String problem) {
    this("event", seq, problem);
  }

  private Damage(String what, long seq, String problem) {
    super(what + " " + seq + " " + problem);
    this.seq = seq;
    this.problem = problem;
  }

  /** The same damage, in a chain of something other than events. */
  Damage of(String what) {
    return new Damage(what, seq, problem);
  }

  public long seq() {
    return seq;
  }
}
