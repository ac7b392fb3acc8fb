package dev.labgate.internal.diagnosis;

import dev.labgate.internal.journal.Entry;
import dev.labgate.internal.journal.Journal;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** A run's events in order. They can be read more than once, and are never all held. */
@FunctionalInterface
interface RunRecord {
  void scan(Predicate<String> wantedKinds, Consumer<Entry> reader);

  static RunRecord of(Journal journal, String id) {
    return (wanted, reader) -> journal.scan(id, wanted, reader);
  }
}
