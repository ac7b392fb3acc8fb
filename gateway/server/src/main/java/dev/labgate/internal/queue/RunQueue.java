package dev.labgate.internal.queue;

import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.files.Json;
import dev.labgate.internal.files.Names;
import dev.labgate.internal.files.Sha256;
import dev.labgate.internal.service.Caller;
import dev.labgate.internal.service.CheckedRequest;
import dev.labgate.internal.service.Refusal;
import dev.labgate.internal.service.StartRequest;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A bench's queue as people and agents change it. Any thread may call any method, and the views
 * never wait. {@link QueueRunner} starts its entries.
 */
public final class RunQueue {
  private static final int LARGEST_ORDER_BYTES = 16 << 10;

  private final QueuedBench bench;
  private final QueueStore file;
  private final QueueRunner runner;

  /** By entry, whose right starts it. A restart loses them, so a person must then continue. */
  private final Map<Long, Caller> starters = new ConcurrentHashMap<>();

  private volatile QueueState state;
  private final AtomicLong revision = new AtomicLong(1);

  /**
   * Takes up what is stored, and starts none of it.
   *
   * @param changeover the run that renews a real vessel between two entries, if there is one
   */
  public RunQueue(QueuedBench bench, QueueStore file, @Nullable StartRequest changeover)
      throws IOException {
    this.bench = bench;
    this.file = file;
    QueueState stored = file.read();
    state =
        stored.open().isEmpty() || !stored.hold().isEmpty()
            ? stored
            : stored.waiting(stored.paused(), "the gateway has restarted");
    runner = new QueueRunner(this, bench, changeover);
  }

  public QueueRunner runner() {
    return runner;
  }

  public QueueStatus status() {
    long seen = revision.get();
    return runner.status(state, seen);
  }

  /** The entry that runs, then those that are queued. */
  public List<QueueEntry> open() {
    return state.open();
  }

  /** The latest last. */
  public List<QueueEntry> ended() {
    return state.ended();
  }

  public QueueEntry entry(long id) {
    return state
        .entries()
        .filter(entry -> entry.id() == id)
        .findFirst()
        .orElseThrow(() -> new Refusal(Refusal.Kind.NOT_FOUND, "the queue has no entry " + id));
  }

  public CheckedRequest check(StartRequest order) {
    if (Json.bytes(order).length > LARGEST_ORDER_BYTES) {
      throw new BadInput("an entry may take " + (LARGEST_ORDER_BYTES >> 10) + " KiB");
    }
    return bench.check(order);
  }

  /** With a key that this caller has used before, gives that entry, also after a restart. */
  public QueueEntry add(StartRequest order, Caller caller, @Nullable String idempotencyKey) {
    String key =
        idempotencyKey == null
            ? null
            : Sha256.of(caller.name() + "\n" + idempotencyKey + "\n" + Json.tree(order));
    // Its name is whatever its author wrote, and may be that of a recipe which people trust.
    String task = check(order).task() + (order.recipeText() == null ? "" : " (sent as text)");
    synchronized (this) {
      Optional<QueueEntry> earlier =
          state.entries().filter(entry -> key != null && key.equals(entry.key())).findFirst();
      if (earlier.isPresent()) {
        return earlier.get();
      } else if (state.open().size() >= QueueState.MOST_OPEN) {
        throw Refusal.conflict(
            "the queue has " + QueueState.MOST_OPEN + " entries, which is the limit");
      }
      QueueEntry entry =
          new QueueEntry(
              state.nextId(),
              QueueEntry.Status.QUEUED,
              task,
              order,
              caller.name(),
              Instant.now().truncatedTo(ChronoUnit.SECONDS).toString(),
              caller.agent() ? null : caller.name(),
              key,
              null,
              null,
              "");
      starters.put(entry.id(), caller);
      store(state.with(entry));
      tell(caller, "queued entry " + entry.id() + ": " + task);
      return entry;
    }
  }

  public synchronized void remove(long id, Caller caller) {
    QueueEntry entry = queued(id);
    requireOwn(entry, caller);
    store(state.with(entry.removed("removed by " + caller.name())));
    tell(caller, "removed entry " + id);
  }

  /** Removes an entry that is queued, or cancels the run of one that has begun. */
  public void cancel(long id, Caller caller) {
    QueueEntry entry;
    synchronized (this) {
      entry = entry(id);
      if (entry.status() != QueueEntry.Status.RUNNING) {
        remove(id, caller);
        return;
      }
    }
    requireOwn(entry, caller);
    bench.cancel(Objects.requireNonNull(entry.runId()), caller);
  }

  /** Removes all that the caller has queued, and cancels their run. */
  public void withdraw(Caller caller) {
    Optional<QueueEntry> running;
    synchronized (this) {
      List<QueueEntry> own =
          state.open().stream().filter(entry -> entry.addedBy().equals(caller.name())).toList();
      running =
          own.stream().filter(entry -> entry.status() == QueueEntry.Status.RUNNING).findFirst();
      QueueState changed = state;
      for (QueueEntry entry : own.subList(running.isPresent() ? 1 : 0, own.size())) {
        changed = changed.with(entry.removed("removed by " + caller.name()));
      }
      store(changed);
      tell(caller, "withdrew their entries");
    }
    running.map(QueueEntry::runId).ifPresent(run -> bench.cancel(run, caller));
  }

  /** A position past the end is the end. */
  public synchronized void move(long id, long position, Caller caller) {
    if (position < 1) {
      throw new BadInput("'position' counts from 1");
    }
    caller.requirePerson();
    store(state.moved(queued(id), position));
    tell(caller, "moved entry " + id);
  }

  /** Lets an agent's entry start on a real bench, in this person's name. */
  public synchronized void approve(long id, Caller caller) {
    caller.requirePerson();
    store(state.with(queued(id).approved(caller.name())));
    starters.put(id, caller);
    tell(caller, "approved entry " + id);
  }

  /** The run under way goes on, and no other begins. */
  public synchronized void pause(Caller caller) {
    store(state.waiting(true, state.hold()));
    tell(caller, "paused the queue");
  }

  /** Ends a pause or a wait for a person, who then answers for what a restart left. */
  public void proceed(Caller caller) {
    caller.requirePerson();
    QueuedBench.Condition now = bench.condition();
    if (now.tripped() && !bench.simulated()) {
      throw Refusal.conflict("a trip is latched on this bench; reset it once its cause is gone");
    } else if (now.tripped()) {
      bench.renew();
    }
    synchronized (this) {
      state.open().forEach(entry -> starters.putIfAbsent(entry.id(), caller));
      // Ending a pause says nothing of the vessel.
      boolean onlyPause = state.paused() && !bench.simulated();
      if (!now.running() && !onlyPause) {
        runner.allowChangeoverAfter(now.lastRun());
      }
      // Last, since the runner goes on at once.
      store(state.waiting(false, onlyPause ? state.hold() : ""));
      tell(caller, "let the queue go on");
    }
  }

  QueueState state() {
    return state;
  }

  /** Whoever continues the queue after this refusal answers for the entry. */
  Caller starter(QueueEntry entry) {
    Caller caller;
    // A change shows before its starter is noted, so this waits for both.
    synchronized (this) {
      caller = starters.get(entry.id());
    }
    if (caller == null || !caller.authorised().getAsBoolean()) {
      starters.remove(entry.id());
      throw new Refusal(Refusal.Kind.FORBIDDEN, "the token that asked for it is no longer valid");
    }
    return caller.lasting();
  }

  synchronized void change(UnaryOperator<QueueState> change) {
    store(change.apply(state));
  }

  /** Holds also if the disk fails, since a restart would hold it too. */
  synchronized void hold(String why) {
    state = state.waiting(state.paused(), why);
    try {
      store(state);
    } catch (Refusal unwritten) {
      bench.tell(String.valueOf(unwritten.getMessage()));
    }
  }

  private void store(QueueState changed) {
    file.write(changed);
    state = changed;
    starters
        .keySet()
        .retainAll(changed.open().stream().map(QueueEntry::id).collect(Collectors.toSet()));
    revision.incrementAndGet();
    runner.wake();
  }

  private QueueEntry queued(long id) {
    QueueEntry entry = entry(id);
    if (entry.status() != QueueEntry.Status.QUEUED) {
      throw Refusal.conflict(
          "entry " + id + " is " + Names.fold(entry.status().name()) + ", and no longer queued");
    }
    return entry;
  }

  private static void requireOwn(QueueEntry entry, Caller caller) {
    if (caller.agent() && !caller.name().equals(entry.addedBy())) {
      throw new Refusal(
          Refusal.Kind.FORBIDDEN, "an agent can withdraw only the entries that it added");
    }
  }

  private void tell(Caller caller, String what) {
    bench.tell(caller.name() + " " + what);
  }
}
