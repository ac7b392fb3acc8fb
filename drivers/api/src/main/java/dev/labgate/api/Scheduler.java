package dev.labgate.api;

import java.util.concurrent.Executor;

/**
 * A clock that runs tasks, one at a time. Tasks that are due together run in the order given, and
 * never inside the call that gave them.
 */
public interface Scheduler extends Clock, Executor {
  /** Runs the task when the clock reaches {@code nanos}, or next if it already has. */
  void at(long nanos, Runnable task);

  @Override
  default void execute(Runnable task) {
    at(nanos(), task);
  }
}
