package dev.labgate.interlock;

import dev.labgate.api.Clock;
import dev.labgate.api.Scheduler;
import java.util.Comparator;
import java.util.PriorityQueue;

/** Time that a test steps by hand. */
class StepScheduler implements Scheduler {
  private record Task(long nanos, long order, Runnable body) {}

  private final PriorityQueue<Task> tasks =
      new PriorityQueue<>(Comparator.comparingLong(Task::nanos).thenComparingLong(Task::order));

  // Not zero, since a machine's monotonic clock starts anywhere.
  private long nanos = Clock.toNanos(1000);
  private long given;

  @Override
  public long nanos() {
    return nanos;
  }

  @Override
  public void at(long due, Runnable task) {
    tasks.add(new Task(Math.max(due, nanos), given++, task));
  }

  void run(double seconds) {
    long end = nanos + Clock.toNanos(seconds);
    for (int steps = 0; !tasks.isEmpty() && tasks.peek().nanos() <= end; steps++) {
      if (steps > 1000 + 200 * seconds) {
        throw new AssertionError("the tasks never come to an end");
      }
      Task task = tasks.poll();
      nanos = Math.max(nanos, task.nanos());
      task.body().run();
    }
    nanos = end;
  }

  /** Time passes while nothing runs, as when a laptop sleeps. */
  void sleep(double seconds) {
    nanos += Clock.toNanos(seconds);
  }
}
