package dev.labgate.internal.journal;

import java.util.Optional;

/**
 * What is worked out from a run's events as they are written, so that a reader need not go through
 * them all. It is no part of the record: one that is missing is made again from the events.
 */
public interface Digest {
  /** A digest of a run's events up to {@code seq}. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Stored(long seq, byte[] data) {}

  /** Each event once, in order. */
  void take(Entry entry);

  /** Itself as it stands, if enough has come since it last gave that. */
  Optional<Stored> due();
}
