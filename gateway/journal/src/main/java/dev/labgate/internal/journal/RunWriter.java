package dev.labgate.internal.journal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.labgate.api.Clock;
import dev.labgate.internal.files.Json;
import dev.labgate.internal.journal.RowBatcher.Draft;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Adds events to one run, in order, from any thread. While the disk fails, events wait in memory
 * and the write is tried again; if too many wait, routine ones are dropped and the gap is recorded.
 */
public final class RunWriter implements AutoCloseable {
  /** How the writing is done. */
  public enum Pace {
    /** On a thread of its own, so that no caller waits, and synced to the disk. */
    LIVE,
    /** On the caller's thread, so that a simulation stays deterministic. */
    SIMULATED
  }

  /** Hears when writing fails and when it works again. Must not block. */
  public interface Watcher {
    void failing(String reason);

    void working();
  }

  /** About half an hour of the reference bench. */
  static final int MOST_WAITING = 20_000;

  private static final Pattern KIND = Pattern.compile("[a-z][a-z0-9_-]*");
  private static final int BATCH_EVENTS = 1000;
  private static final long WRITE_EVERY_MILLIS = 2000;
  private static final long STALLED_NANOS = Clock.toNanos(15);

  /** A longer time between two events, as when the process was frozen, says nothing of the disk. */
  private static final long LONGEST_STEP_NANOS = Clock.toNanos(5);

  private static final long CLOSING_MILLIS = 8000;

  private final String id;
  private final int attempt;
  private final Clock clock;
  private final RowBatcher batcher;
  private final Runnable release;
  private final @Nullable Thread thread;
  private final List<Draft> waiting = new ArrayList<>();
  private List<CompletableFuture<Boolean>> promised = new ArrayList<>();
  private Secrets secrets = new Secrets(List.of());
  private @Nullable Watcher watcher;
  private @Nullable Consumer<Entry> copy;
  private @Nullable String trouble;
  private long troubleNanos;
  private long latestNanos;
  private long stalledNanos;
  private long dropped;
  private long lost;
  private long given;
  private boolean urgent;
  private boolean closed;

  RunWriter(String id, int attempt, Pace pace, Clock clock, RowBatcher batcher, Runnable release) {
    this.id = id;
    this.attempt = attempt;
    this.clock = clock;
    this.batcher = batcher;
    this.release = release;
    this.thread = pace == Pace.LIVE ? new Thread(this::work, "labgate-journal") : null;
    if (thread != null) {
      thread.setDaemon(true);
      thread.start();
    }
  }

  public String id() {
    return id;
  }

  /** 1, and one more each time that the run is resumed. */
  public int attempt() {
    return attempt;
  }

  /** Gives the digest each event that is written from now on, and stores it when it is due. */
  public void keep(Digest digest) {
    batcher.keep(digest);
  }

  public synchronized void hide(Secrets hidden) {
    secrets = hidden;
  }

  /** Gives each later event, unnumbered and without secrets, to one who must not block. */
  public synchronized void copyTo(Consumer<Entry> reader) {
    copy = reader;
  }

  public synchronized void watch(Watcher added) {
    watcher = added;
    if (trouble != null) {
      added.failing(trouble);
    }
  }

  /** The body must not be changed afterwards. */
  public void append(String kind, JsonNode body) {
    append(clock.nanos(), kind, body);
  }

  public void append(long nanos, String kind, JsonNode body) {
    add(new Draft(nanos, kind, body), null);
  }

  /**
   * Appends. The answer is true once this and all before it are on disk, or false if that fails.
   */
  public CompletableFuture<Boolean> commit(String kind, JsonNode body) {
    return commit(clock.nanos(), kind, body);
  }

  public CompletableFuture<Boolean> commit(long nanos, String kind, JsonNode body) {
    CompletableFuture<Boolean> onDisk = new CompletableFuture<>();
    add(new Draft(nanos, kind, body), onDisk);
    return onDisk;
  }

  /** What is not in the journal, and why. Final once this is closed. */
  public synchronized Optional<String> shortfall() {
    if (!waiting.isEmpty()) {
      return Optional.of(
          "its last "
              + (waiting.size() + lost)
              + " events are not on disk, since "
              + Objects.requireNonNullElse(trouble, "the disk did not answer in time"));
    }
    return lost == 0
        ? Optional.empty()
        : Optional.of(lost + " events were lost while it could not be written");
  }

  /** Writes what waits, if the disk allows, and lets go of the run. */
  @Override
  public void close() {
    synchronized (this) {
      if (closed) {
        return;
      }
      closed = true;
      notifyAll();
    }
    if (thread == null) {
      finish();
      return;
    }
    try {
      thread.join(CLOSING_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private synchronized void add(Draft draft, @Nullable CompletableFuture<Boolean> onDisk) {
    boolean landmark = EventKinds.isLandmark(draft.kind());
    if (landmark && !KIND.matcher(draft.kind()).matches()) {
      throw new IllegalArgumentException("not a kind of event: " + draft.kind());
    }
    if (!closed) {
      stalledNanos =
          waiting.isEmpty()
              ? 0
              : stalledNanos
                  + Math.max(0, Math.min(draft.nanos() - latestNanos, LONGEST_STEP_NANOS));
      latestNanos = Math.max(latestNanos, draft.nanos());
      if (thread != null && (stalledNanos > STALLED_NANOS || waiting.size() >= MOST_WAITING)) {
        fail("the disk does not answer");
      }
      keep(draft, landmark);
    }
    if (onDisk != null && (closed || trouble != null)) {
      onDisk.complete(false);
    } else if (onDisk != null) {
      promised.add(onDisk);
    }
    if (!closed
        && (++given % BATCH_EVENTS == 0 || (trouble == null && (landmark || onDisk != null)))) {
      if (thread == null) {
        flush();
      } else {
        urgent = true;
        notifyAll();
      }
    }
  }

  private void keep(Draft draft, boolean landmark) {
    boolean full = dropped > 0 || waiting.size() >= MOST_WAITING;
    if (!full || (landmark && waiting.size() < 2 * MOST_WAITING)) {
      JsonNode body = secrets.removedFrom(draft.body());
      waiting.add(new Draft(draft.nanos(), draft.kind(), body));
      if (copy != null) {
        copy.accept(new Entry(0, draft.nanos(), draft.kind(), body));
      }
      return;
    }
    if (dropped++ == 0) {
      waiting.add(new Draft(draft.nanos(), EventKinds.GAP, Json.object().put("reason", trouble)));
    }
    lost++;
  }

  private void work() {
    while (awaitTurn()) {
      flush();
    }
    finish();
  }

  private synchronized boolean awaitTurn() {
    long until = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(WRITE_EVERY_MILLIS);
    try {
      while (!urgent && !closed && until - System.nanoTime() > 0) {
        TimeUnit.NANOSECONDS.timedWait(this, until - System.nanoTime());
      }
    } catch (InterruptedException e) {
      // Only closing ends the thread.
    }
    urgent = false;
    return !closed;
  }

  private void finish() {
    flush();
    flush(); // The first may have ended an outage, whose record is then left to write.
    release.run();
  }

  private void flush() {
    List<Draft> drafts;
    List<CompletableFuture<Boolean>> due;
    synchronized (this) {
      if (waiting.isEmpty()) {
        return;
      }
      drafts = List.copyOf(waiting);
      due = promised;
      promised = new ArrayList<>();
    }
    boolean written = write(drafts);
    due.forEach(promise -> promise.complete(written));
  }

  private boolean write(List<Draft> drafts) {
    try {
      batcher.write(drafts);
    } catch (SQLException | RuntimeException e) {
      fail(Database.why(e));
      return false;
    }
    written(drafts.size());
    return true;
  }

  private synchronized void fail(String why) {
    if (trouble == null) {
      trouble = "the journal cannot be written: " + why;
      troubleNanos = clock.nanos();
      if (watcher != null) {
        watcher.failing(trouble);
      }
    }
  }

  private synchronized void written(int count) {
    waiting.subList(0, count).clear();
    stalledNanos = 0;
    if (trouble != null) {
      waiting.add(
          new Draft(
              clock.nanos(),
              EventKinds.OUTAGE,
              Json.object()
                  .put("reason", trouble)
                  .put("from_s", Clock.toSeconds(troubleNanos))
                  .put("lost_events", dropped)));
      trouble = null;
      dropped = 0;
      urgent = true;
      if (watcher != null) {
        watcher.working();
      }
    }
  }
}
