package dev.labgate.internal.diagnosis;

import dev.labgate.api.Clock;
import dev.labgate.internal.journal.Entry;
import dev.labgate.internal.journal.Journal;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** A run's events in order. They can be read more than once, and are never all held. */
@FunctionalInterface
interface RunRecord {
  void scan(Predicate<String> wantedKinds, Consumer<Entry> reader);

  /** From this time of the run on, or from earlier. */
  default void scanFrom(double timeS, Predicate<String> wantedKinds, Consumer<Entry> reader) {
    scan(wantedKinds, reader);
  }

  static RunRecord of(Journal journal, String id) {
    return new RunRecord() {
      @Override
      public void scan(Predicate<String> wantedKinds, Consumer<Entry> reader) {
        journal.scan(id, wantedKinds, reader);
      }

      @Override
      public void scanFrom(double timeS, Predicate<String> wantedKinds, Consumer<Entry> reader) {
        journal.scanFrom(id, journal.seqBefore(id, Clock.toNanos(timeS)), wantedKinds, reader);
      }
    };
  }
}
