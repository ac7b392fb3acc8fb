package dev.labgate.internal.queue;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * All that is stored of a queue.
 *
 * @param hold why it waits for a person to continue it; empty if it does not
 * @param open the entry that runs, then those that are queued, in order
 * @param ended oldest first
 */
record QueueState(
    int format,
    boolean paused,
    String hold,
    long nextId,
    List<QueueEntry> open,
    List<QueueEntry> ended) {
  static final int FORMAT = 1;
  static final int MOST_OPEN = 500;
  static final int ENDED_KEPT = 500;
  static final QueueState EMPTY = new QueueState(FORMAT, false, "", 1, List.of(), List.of());

  Stream<QueueEntry> entries() {
    return Stream.concat(open.stream(), ended.stream());
  }

  Optional<QueueEntry> first(QueueEntry.Status status) {
    return open.stream().filter(entry -> entry.status() == status).findFirst();
  }

  QueueState waiting(boolean nowPaused, String why) {
    return new QueueState(format, nowPaused, why, nextId, open, ended);
  }

  /** With a new entry last, or a changed one where its status puts it. */
  QueueState with(QueueEntry entry) {
    int place = open.stream().map(QueueEntry::id).toList().indexOf(entry.id());
    return at(
        entry, entry.status() == QueueEntry.Status.RUNNING ? 0 : place < 0 ? open.size() : place);
  }

  /** With the entry at this place among those that are queued, counted from 1. */
  QueueState moved(QueueEntry entry, long position) {
    int running = first(QueueEntry.Status.RUNNING).isPresent() ? 1 : 0;
    return at(entry, (int) Math.min(position - 1, open.size()) + running);
  }

  private QueueState at(QueueEntry entry, int place) {
    List<QueueEntry> nowOpen = new ArrayList<>(open);
    List<QueueEntry> nowEnded = new ArrayList<>(ended);
    nowOpen.removeIf(other -> other.id() == entry.id());
    nowEnded.removeIf(other -> other.id() == entry.id());
    if (entry.ended()) {
      nowEnded.add(entry);
    } else {
      nowOpen.add(Math.min(place, nowOpen.size()), entry);
    }
    return new QueueState(
        format,
        paused,
        hold,
        Math.max(nextId, entry.id() + 1),
        List.copyOf(nowOpen),
        List.copyOf(nowEnded.subList(Math.max(0, nowEnded.size() - ENDED_KEPT), nowEnded.size())));
  }
}
