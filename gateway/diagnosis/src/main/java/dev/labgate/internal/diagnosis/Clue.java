package dev.labgate.internal.diagnosis;

import dev.labgate.internal.journal.Entry;

/** One kind of evidence. It sees a run go by once, and keeps only counts and examples. */
interface Clue {
  default void event(Entry entry) {}

  /** After each good reading. */
  default void reading(Track track) {}

  void conclude(Leads leads);
}
