package dev.labgate.internal.journal;

import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Stands between a journal's writers and SQLite, and fails as it is told. */
public final class FaultyDisk {
  public volatile boolean full;
  public volatile CompletableFuture<Boolean> answers = CompletableFuture.completedFuture(true);
  int writes;
  long committedEvents;
  private int deathAt = -1;
  private boolean afterCommit;
  private Runnable death = () -> {};

  public Journal under(Journal journal) {
    journal.through(
        rowStore ->
            new RowStore() {
              @Override
              public void store(List<Row> rows) throws SQLException {
                write(rowStore, rows);
              }

              @Override
              public void store(Digest.Stored digest) throws SQLException {
                if (full) {
                  throw new SQLException("database or disk is full");
                }
                rowStore.store(digest);
              }

              @Override
              public void close() throws SQLException {
                rowStore.close();
              }
            });
    return journal;
  }

  /** The process dies just before, or just after, the commit of this write, counted from 1. */
  void dieAt(int write, boolean after, Runnable then) {
    deathAt = write;
    afterCommit = after;
    death = then;
  }

  private void write(RowStore rowStore, List<Row> rows) throws SQLException {
    answers.join();
    if (full) {
      throw new SQLException("database or disk is full");
    }
    if (++writes != deathAt || afterCommit) {
      rowStore.store(rows);
      Row last = rows.get(rows.size() - 1);
      committedEvents = last.seq() + last.count() - 1;
    }
    if (writes == deathAt) {
      full = true;
      death.run();
      throw new SQLException("dead");
    }
  }
}
