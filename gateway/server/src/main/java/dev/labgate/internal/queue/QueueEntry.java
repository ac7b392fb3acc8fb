package dev.labgate.internal.queue;

import com.fasterxml.jackson.databind.EnumNamingStrategies.SnakeCaseStrategy;
import com.fasterxml.jackson.databind.annotation.EnumNaming;
import dev.labgate.internal.service.StartRequest;
import org.jspecify.annotations.Nullable;

/**
 * One run that was asked of a queue.
 *
 * @param task its target or recipe, in words
 * @param approvedBy the person who answers for its start; null while an agent's entry has none
 * @param key the hash of its request's idempotency key, so that a repeat adds no second entry
 * @param outcome its run's, once it is done
 */
public record QueueEntry(
    long id,
    Status status,
    String task,
    StartRequest order,
    String addedBy,
    String addedAt,
    @Nullable String approvedBy,
    @Nullable String key,
    @Nullable String runId,
    @Nullable String outcome,
    String detail) {

  /** Where it stands. */
  @EnumNaming(SnakeCaseStrategy.class)
  public enum Status {
    QUEUED,
    RUNNING,
    DONE,
    REMOVED
  }

  boolean ended() {
    return status == Status.DONE || status == Status.REMOVED;
  }

  QueueEntry approved(String person) {
    return new QueueEntry(
        id, status, task, order, addedBy, addedAt, person, key, runId, outcome, detail);
  }

  QueueEntry queuedAgain() {
    return with(Status.QUEUED, null, null, "");
  }

  QueueEntry running(String run) {
    return with(Status.RUNNING, run, null, "");
  }

  QueueEntry done(QueuedBench.RunEnd end) {
    return with(Status.DONE, runId, end.outcome(), end.detail());
  }

  QueueEntry removed(String why) {
    return with(Status.REMOVED, null, null, why);
  }

  private QueueEntry with(Status now, @Nullable String run, @Nullable String ended, String why) {
    return new QueueEntry(id, now, task, order, addedBy, addedAt, approvedBy, key, run, ended, why);
  }
}
