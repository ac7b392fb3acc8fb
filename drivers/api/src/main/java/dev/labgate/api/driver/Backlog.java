package dev.labgate.api.driver;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The calls that wait for one device: stops, then commands, then polls. */
final class Backlog {
  static final int LIMIT = 16;

  /** A call that will not run, and why. It is answered outside this lock. */
  record Dropped(Job job, String reason) {}

  private final Deque<Job> stops = new ArrayDeque<>();
  private final Deque<Job> commands = new ArrayDeque<>();
  private final Deque<Job> polls = new ArrayDeque<>();
  private @Nullable Job running;
  private boolean closed;

  synchronized List<Dropped> add(Job job) {
    if (closed) {
      return List.of(new Dropped(job, "the device is closed"));
    }
    List<Dropped> dropped = new ArrayList<>();
    Deque<Job> queue = job.isStop() ? stops : job instanceof Job.Send ? commands : polls;
    queue.removeIf(Job::answered);
    if (job.isStop()) {
      drop(commands, "a stop overtook it", dropped);
      if (stops.size() == LIMIT) {
        dropped.add(new Dropped(stops.remove(), "a newer stop took its place"));
      }
    } else if (queue.size() >= LIMIT) {
      return List.of(new Dropped(job, LIMIT + " calls are already waiting for the device"));
    }
    queue.add(job);
    notifyAll();
    return dropped;
  }

  /** Takes back a poll that gave way. */
  synchronized void resume(Job poll) {
    polls.addFirst(poll);
  }

  /** Waits for the next call; null once closed and done. */
  synchronized @Nullable Job take() {
    running = null;
    while (true) {
      running = (!stops.isEmpty() ? stops : !commands.isEmpty() ? commands : polls).poll();
      if (running != null || closed) {
        return running;
      }
      try {
        wait();
      } catch (InterruptedException e) {
        // Only closing ends the lane: a stop may still come.
      }
    }
  }

  /** Keeps the stops, and drops the rest with whatever else is running. */
  synchronized List<Dropped> close() {
    closed = true;
    List<Dropped> dropped = new ArrayList<>();
    drop(commands, "the device was closed", dropped);
    drop(polls, "the device was closed", dropped);
    if (running != null && !running.isStop()) {
      dropped.add(new Dropped(running, "the device was closed"));
    }
    notifyAll();
    return dropped;
  }

  synchronized @Nullable Job running() {
    return running;
  }

  synchronized boolean stopWaits() {
    return !stops.isEmpty();
  }

  synchronized boolean commandWaits() {
    return !stops.isEmpty() || !commands.isEmpty();
  }

  private static void drop(Deque<Job> queue, String reason, List<Dropped> dropped) {
    queue.forEach(job -> dropped.add(new Dropped(job, reason)));
    queue.clear();
  }
}
