package dev.labgate.internal.journal;

import dev.labgate.internal.files.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * A directory to which old runs are moved. It is a journal itself, with each run whole. Their own
 * journal gives up only their routine events, which are nearly all of their size. It keeps every
 * landmark, and so all that the inventory and a qualification rest on.
 */
public final class Archive implements AutoCloseable {
  /** The table by which an archive is known. */
  static final String MARK = "archive";

  /** In one transaction. */
  private static final int MOST_ROWS = 100;

  private static final String RANGE = "run = " + SqliteRowStore.RUN + " AND seq >= ? AND seq < ?";

  private final Path directory;
  private final Journal copies;

  private Archive(Path directory) {
    this.directory = directory.toAbsolutePath().normalize();
    this.copies = Journal.read(directory);
  }

  /** Makes it if there is none. */
  public static Archive open(Path directory) {
    Path file = directory.resolve(Journal.FILE);
    try {
      Database.createIfMissing(file, "CREATE TABLE " + MARK + " (unused INTEGER)");
    } catch (IOException | SQLException e) {
      throw new BadInput("no archive can be made in " + directory + ": " + Database.why(e));
    }
    Archive archive = new Archive(directory);
    if (!archive.copies.isArchive()) {
      archive.close();
      throw new BadInput(
          file
              + " is a journal or a backup, and no archive; name a directory for archived runs alone");
    }
    return archive;
  }

  /** To restore from. A backup that has the run whole does as well. */
  public static Archive read(Path directory) {
    if (Files.notExists(directory.resolve(Journal.FILE))) {
      throw new BadInput("there is no archive in " + directory + "; give --from where it is now");
    }
    return new Archive(directory);
  }

  /**
   * Moves a run here; false if it had nothing left to move. Nothing is removed until the copy is on
   * disk and verifies. If this is cut short, both are intact, and doing it again goes on.
   */
  public boolean add(Journal journal, String id) {
    if (journal.isArchive()) {
      throw new BadInput(journal.file() + " is an archive itself");
    }
    requireEnded(journal, id);
    List<Row> rows = journal.ask(id, source -> outline(source.sql(), id));
    if (rows.stream().limit(rows.size() - 1L).noneMatch(row -> row.kind().equals(Row.BATCH))) {
      return false;
    }
    requireIntact(journal, id);
    Optional<Path> earlier = journal.archiveOf(id);
    if (earlier.isEmpty()) {
      journal.ask(id, source -> copies.change(id, true, target -> copy(source, target, id)));
    }
    Row last = rows.get(rows.size() - 1);
    if (!copies.ask(id, target -> holds(target, id, last.hash()))) {
      throw new BadInput(
          "it is partly archived in " + earlier.orElse(directory) + "; restore it first");
    }
    copies.change(id, true, Archive::foldLog);
    requireIntact(copies, id);
    // Asked again, since a writer replaces its latest rows. A later one only adds to these.
    requireEnded(journal, id);
    journal.change(id, false, source -> remove(source, id, rows));
    return true;
  }

  /** Puts a run's routine events back, once they verify. The archive keeps its copy. */
  public void restore(Journal journal, String id) {
    if (!copies.ids().contains(id) || copies.archiveOf(id).isPresent()) {
      throw new BadInput(
          copies.file() + " does not hold it whole; give --from the archive that does");
    }
    requireIntact(copies, id);
    journal.change(
        id,
        false,
        target -> {
          ShortTransactions turns = new ShortTransactions(target.sql());
          for (Row gap : target.archived(Journal.head(target, id), Integer.MAX_VALUE)) {
            List<Row> rows = copies.ask(id, source -> rowsOf(gap, source.sql(), id));
            turns.next(() -> replace(target.sql(), id, List.of(gap), rows));
          }
          return id;
        });
    requireIntact(journal, id);
  }

  @Override
  public void close() {
    copies.close();
  }

  /** So that the file has the run without its log, should someone move only that. */
  private static boolean foldLog(RowQueries archive) throws SQLException {
    if (archive.sql().number("PRAGMA wal_checkpoint(TRUNCATE)") != 0) {
      throw new BadInput("another process is using the archive; try again");
    }
    return true;
  }

  private static void requireEnded(Journal journal, String id) {
    if (journal.isHeld(id)) {
      throw new BadInput("it is still running");
    }
  }

  private static void requireIntact(Journal journal, String id) {
    Optional<Damage> damage = journal.verify(id);
    if (damage.isPresent()) {
      throw new BadInput("in " + journal.file() + ", " + damage.get().getMessage());
    }
  }

  /** A run's rows without their data. */
  private static List<Row> outline(Sql sql, String id) throws SQLException {
    List<Row> rows = new ArrayList<>();
    sql.query(
        "SELECT seq, count, kind, base_ns, packed, hash, '', '' FROM events WHERE run = "
            + SqliteRowStore.RUN
            + " ORDER BY seq",
        result -> rows.add(Row.read(result)),
        id);
    return rows;
  }

  /** A hash stands for all that came before it too. */
  private static boolean holds(RowQueries rows, String id, byte[] hash) throws SQLException {
    return rows.sql()
            .number(
                "SELECT count(*) FROM events WHERE run = " + SqliteRowStore.RUN + " AND hash = ?",
                id,
                hash)
        > 0;
  }

  /** Replaces an earlier copy only by one that has all of it. */
  private String copy(RowQueries source, RowQueries target, String id) throws SQLException, Damage {
    Sql sql = target.sql();
    return sql.transaction(
        () -> {
          RowQueries.Head head = Journal.head(source, id);
          Optional<RowQueries.Head> before = target.head(id);
          if (before.isEmpty()) {
            sql.update("INSERT INTO runs (events, hash, id) VALUES (0, '', ?)", id);
          } else if (!holds(source, id, before.get().hash())) {
            throw new BadInput(copies.file() + " has another or a longer record of it");
          }
          sql.update(
              "UPDATE runs SET events = ?, hash = ? WHERE id = ?", head.events(), head.hash(), id);
          sql.update("DELETE FROM events WHERE run = " + SqliteRowStore.RUN, id);
          source
              .sql()
              .query(
                  "SELECT " + Row.COLUMNS + " FROM events WHERE run = ? ORDER BY seq",
                  result -> {
                    Row row = Row.read(result);
                    if (row.kind().equals(Row.ARCHIVED)) {
                      throw changedMeanwhile();
                    }
                    sql.update(SqliteRowStore.INSERT, row.values(id));
                  },
                  head.number());
          target.results().copyFrom(source.results(), id);
          return id;
        });
  }

  /** The last row stays, since it says when the run ended. */
  private String remove(RowQueries source, String id, List<Row> rows) throws SQLException, Damage {
    Sql sql = source.sql();
    sql.execute("PRAGMA user_version = " + Database.NEWEST_FORMAT);
    source.digests().remove(id);
    ShortTransactions turns = new ShortTransactions(sql);
    for (int from = 0; from < rows.size() - 1; ) {
      int to = from;
      while (to < rows.size() - 1
          && to - from < MOST_ROWS
          && rows.get(to).kind().equals(Row.BATCH)) {
        to++;
      }
      if (to > from) {
        List<Row> routine = rows.subList(from, to);
        Row gap = Row.archived(routine, rows.get(to).baseNanos(), directory);
        turns.next(() -> replace(sql, id, routine, List.of(gap)));
      }
      from = Math.max(to, from + 1);
    }
    return id;
  }

  private List<Row> rowsOf(Row gap, Sql source, String id) throws SQLException {
    List<Row> rows = new ArrayList<>();
    source.query(
        "SELECT " + Row.COLUMNS + " FROM events WHERE " + RANGE + " ORDER BY seq",
        result -> rows.add(Row.read(result)),
        id,
        gap.seq(),
        gap.seq() + gap.count());
    if (rows.stream().mapToInt(Row::count).sum() != gap.count()
        || !Arrays.equals(rows.get(rows.size() - 1).hash(), gap.hash())) {
      throw new BadInput(copies.file() + " has another record of it, from event " + gap.seq());
    }
    return rows;
  }

  /** {@code old} are consecutive, and of one kind. */
  private static String replace(Sql sql, String id, List<Row> old, List<Row> fresh)
      throws SQLException {
    Row first = old.get(0);
    long end = first.seq() + old.stream().mapToInt(Row::count).sum();
    if (sql.update(
            "DELETE FROM events WHERE " + RANGE + " AND kind = ?",
            id,
            first.seq(),
            end,
            first.kind())
        != old.size()) {
      throw changedMeanwhile();
    }
    for (Row row : fresh) {
      sql.update(SqliteRowStore.INSERT, row.values(id));
    }
    return id;
  }

  private static BadInput changedMeanwhile() {
    return new BadInput("another labgate is archiving or restoring it");
  }
}
