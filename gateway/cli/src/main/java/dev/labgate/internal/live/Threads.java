package dev.labgate.internal.live;

import java.time.Duration;

/** Starts threads that never keep the process alive. */
public final class Threads {
  private Threads() {}

  public static Thread start(String name, Runnable work) {
    Thread thread = new Thread(work, "labgate-" + name);
    thread.setDaemon(true);
    thread.start();
    return thread;
  }

  /** Waits for the thread to end, but not for ever. */
  public static void join(Thread thread, Duration limit) {
    try {
      thread.join(Math.max(1, limit.toMillis()));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
