package dev.labgate.interlock.internal;

/** A rule that looks at the bench once a second, in every state of a run. */
interface Watch {
  /** {@code seconds} have passed since the last look. */
  void check(double seconds, Findings findings);
}
