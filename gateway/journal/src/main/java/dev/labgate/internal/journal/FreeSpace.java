package dev.labgate.internal.journal;

/** Gives the pages that a journal no longer uses back to the disk. */
public final class FreeSpace {
  private static final int INCREMENTAL = 2;
  private static final int PAGES_A_TURN = 256;

  private FreeSpace() {}

  /**
   * False if it has to wait. A file of 0.1.0's must be rewritten once, which would hold up a run
   * that is being written.
   */
  public static boolean giveBack(Journal journal) {
    return journal.change(
        "",
        true,
        rows -> {
          Sql sql = rows.sql();
          if (sql.number("PRAGMA auto_vacuum") == INCREMENTAL) {
            ShortTransactions turns = new ShortTransactions(sql);
            for (long left = sql.number("PRAGMA freelist_count"); left > 0; left -= PAGES_A_TURN) {
              turns.next(
                  () -> {
                    sql.execute("PRAGMA incremental_vacuum(" + PAGES_A_TURN + ")");
                    return true;
                  });
            }
          } else if (journal.ids().stream().anyMatch(journal::isHeld)) {
            return false;
          } else {
            sql.execute("PRAGMA auto_vacuum = INCREMENTAL");
            sql.execute("VACUUM");
          }
          // The file shrinks at a checkpoint, which holds up writers while it waits for readers.
          sql.execute("PRAGMA busy_timeout = 100");
          sql.execute("PRAGMA wal_checkpoint(TRUNCATE)");
          return true;
        });
  }
}
