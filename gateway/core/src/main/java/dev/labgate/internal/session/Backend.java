package dev.labgate.internal.session;

import dev.labgate.api.Connection;
import dev.labgate.api.Scheduler;
import java.util.Map;

/** Where a session's runs take place: its clock, threads and devices. Nothing else differs. */
public interface Backend {
  /** A scheduler for one run's loop, which its agent may block, and how to end it. */
  record LoopThread(Scheduler scheduler, Runnable end) {}

  /** The interlock's. */
  Scheduler scheduler();

  /** For an interlock alone. Call it on the scheduler. */
  Map<String, Connection> connections();

  LoopThread loopThread();

  /**
   * Lets a trip's stops leave the machine. Telling of the trip wakes the journal, the latch, the
   * notifications and every console, which would take the cores from the drivers.
   */
  default void letStopsLeave() {}

  /**
   * Whether the caller runs the clock, on its own thread. It then gets a task's failure itself, and
   * no other process can have left an output on.
   */
  default boolean virtual() {
    return false;
  }
}
