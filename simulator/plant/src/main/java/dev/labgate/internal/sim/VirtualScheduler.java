package dev.labgate.internal.sim;

import dev.labgate.api.Clock;
import dev.labgate.api.Scheduler;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A scheduler whose clock starts at zero and jumps from task to task. For one thread. */
public final class VirtualScheduler implements Scheduler {
  // Sorted with the soonest last. A bench has some twenty tasks waiting and a new one is usually
  // due soon, so this beats a heap, and it keeps ties in order. The tasks themselves stay in their
  // slots, since moving a reference costs a write barrier. Slots past `size` are the free ones.
  private long[] times = new long[0];
  private int[] slots = new int[0];
  private @Nullable Runnable[] tasks = new Runnable[0];
  private int size;
  private long now;
  private boolean stopped;

  @Override
  public long nanos() {
    return now;
  }

  @Override
  public void at(long nanos, Runnable task) {
    if (size == times.length) {
      grow();
    }
    long due = Math.max(nanos, now);
    int place = size++;
    int slot = slots[place];
    for (; place > 0 && times[place - 1] <= due; place--) {
      times[place] = times[place - 1];
      slots[place] = slots[place - 1];
    }
    times[place] = due;
    slots[place] = slot;
    tasks[slot] = task;
  }

  /** Runs until no task is left, or one calls {@link #stop}. */
  public void run() {
    stopped = false;
    while (!stopped && size > 0) {
      runNext();
    }
  }

  /** Runs all that is due up to and at {@code nanos}, and leaves the clock there unless stopped. */
  public void runUntil(long nanos) {
    runUntil(() -> false, nanos);
  }

  /**
   * Runs until the condition holds, which is tested before each task, or else as {@link
   * #runUntil(long)} does.
   *
   * @return whether the condition holds
   */
  public boolean runUntil(BooleanSupplier condition, long limitNanos) {
    stopped = false;
    while (!condition.getAsBoolean()) {
      if (stopped) {
        return false;
      }
      if (size == 0 || times[size - 1] > limitNanos) {
        now = Math.max(now, limitNanos);
        return condition.getAsBoolean();
      }
      runNext();
    }
    return true;
  }

  public void runFor(double seconds) {
    runUntil(now + Clock.toNanos(seconds));
  }

  /** Ends the current run once the running task returns. Waiting tasks are kept for the next. */
  public void stop() {
    stopped = true;
  }

  private void runNext() {
    int slot = slots[--size];
    Runnable task = Objects.requireNonNull(tasks[slot]);
    tasks[slot] = null;
    now = times[size];
    task.run();
  }

  private void grow() {
    int capacity = Math.max(32, 2 * size);
    times = Arrays.copyOf(times, capacity);
    slots = Arrays.copyOf(slots, capacity);
    tasks = Arrays.copyOf(tasks, capacity);
    for (int slot = size; slot < capacity; slot++) {
      slots[slot] = slot;
    }
  }
}
