package dev.labgate.internal.journal;

import java.sql.SQLException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Long work on a journal that is in use. SQLite's writers only poll for their turn, so work that
 * never paused could keep a run from recording its next command.
 */
final class ShortTransactions {
  private static final long TURN_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

  private final Sql sql;
  private long since = System.nanoTime();

  ShortTransactions(Sql sql) {
    this.sql = sql;
  }

  /** Leaves the journal free for at least half of the time. */
  <T> T next(Sql.Work<T> work) throws SQLException, Damage {
    T result = sql.transaction(work);
    long worked = System.nanoTime() - since;
    if (worked > TURN_NANOS) {
      LockSupport.parkNanos(worked);
      since = System.nanoTime();
    }
    return result;
  }
}
