package dev.labgate.internal.journal;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** The queries of a journal. Whatever they give out has been checked against its hash. */
final class RowQueries {
  /** Where a run's chain ended at its last commit. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Head(long number, String id, long events, byte[] hash) {}

  private final Connection connection;
  private final Sql sql;
  private final BooleanSupplier abandoned;

  /** Once {@code abandoned}, a scan ends at its next row. */
  RowQueries(Connection connection, BooleanSupplier abandoned) {
    this.abandoned = abandoned;
    this.connection = connection;
    this.sql = new Sql(connection);
  }

  List<Head> heads() throws SQLException {
    return heads("ORDER BY number");
  }

  Optional<Head> head(String id) throws SQLException {
    return heads("WHERE id = ?", id).stream().findFirst();
  }

  private List<Head> heads(String clause, Object... values) throws SQLException {
    List<Head> heads = new ArrayList<>();
    sql.query(
        "SELECT number, id, events, hash FROM runs " + clause,
        result ->
            heads.add(
                new Head(
                    result.getLong(1),
                    Sql.text(result, 2),
                    result.getLong(3),
                    Sql.bytes(result, 4))),
        values);
    return heads;
  }

  DigestRows digests() {
    return new DigestRows(connection);
  }

  ResultRows results() {
    return new ResultRows(connection);
  }

  /** The runs that have rows in an archive. */
  Set<String> archived() throws SQLException {
    Set<String> ids = new HashSet<>();
    sql.query(
        "SELECT id FROM runs WHERE EXISTS (SELECT 1 FROM events WHERE kind <> '' AND kind = ? AND run = number)",
        result -> ids.add(Sql.text(result, 1)),
        Row.ARCHIVED);
    return ids;
  }

  /** What stands for the run's archived rows, in order. */
  List<Row> archived(Head head, int most) throws SQLException {
    List<Row> rows = new ArrayList<>();
    sql.query(
        "SELECT "
            + Row.COLUMNS
            + " FROM events INDEXED BY landmarks WHERE kind <> '' AND kind = ? AND run = ? ORDER BY seq LIMIT ?",
        result -> rows.add(Row.read(result)),
        Row.ARCHIVED,
        head.number(),
        most);
    return rows;
  }

  Sql sql() {
    return sql;
  }

  /** How many runs were ever begun. */
  long begun() throws SQLException {
    return sql.number("SELECT seq FROM sqlite_sequence WHERE name = 'runs'");
  }

  /** How many events the run's rows claim to hold. */
  long stored(Head head) throws SQLException {
    return sql.number("SELECT sum(count) FROM events WHERE run = ?", head.number());
  }

  /** The time of the event before one that begins a row, as each landmark does. */
  long nanosBefore(Head head, long seq) throws SQLException {
    return sql.number("SELECT base_ns FROM events WHERE run = ? AND seq = ?", head.number(), seq);
  }

  long seqBefore(Head head, long nanos) throws SQLException {
    return Math.max(
        1,
        sql.number(
            "SELECT seq FROM events WHERE run = ? AND base_ns < ? ORDER BY seq DESC LIMIT 1",
            head.number(),
            nanos));
  }

  List<Entry> landmarks(Head head, String... kinds) throws SQLException, Damage {
    List<Entry> entries = new ArrayList<>();
    for (String kind : kinds) {
      sql.query(
          "SELECT "
              + Row.COLUMNS
              + ", (SELECT hash FROM events p WHERE p.run = e.run AND p.seq < e.seq ORDER BY p.seq DESC LIMIT 1) FROM events e WHERE kind <> '' AND kind = ? AND run = ?",
          result -> {
            Row row = Row.read(result);
            HashChain before =
                row.seq() == 1
                    ? HashChain.origin(head.id())
                    : new HashChain(row.seq() - 1, row.baseNanos(), Sql.bytes(result, 9));
            entries.addAll(before.follow(row, any -> true));
          },
          kind,
          head.number());
    }
    entries.sort(Comparator.comparingLong(Entry::seq));
    return entries;
  }

  /** Follows the whole chain, as it stood at one moment, and gives its end. */
  HashChain scan(String id, Predicate<String> wanted, Consumer<Entry> reader)
      throws SQLException, Damage {
    HashChain chain = HashChain.origin(id);
    connection.setAutoCommit(false);
    try {
      Head head = head(id).orElseThrow(() -> new Damage(1, "is missing, with its whole run"));
      sql.query(
          "SELECT " + Row.COLUMNS + " FROM events WHERE run = ? ORDER BY seq",
          result -> chain.follow(next(result), wanted).forEach(reader),
          head.number());
      if (chain.seq() < head.events()) {
        throw new Damage(
            chain.seq() + 1,
            "is missing: the run is cut off there, and had " + head.events() + " events");
      } else if (chain.seq() > head.events() || !chain.hashIs(head.hash())) {
        throw new Damage(
            Math.min(chain.seq(), head.events() + 1),
            "is not the end that was recorded for the run");
      }
      return chain;
    } catch (SQLException e) {
      if (Database.isDamage(e)) {
        throw new Damage(chain.seq() + 1, "cannot be read: " + Database.why(e));
      }
      throw e;
    } finally {
      endReading();
    }
  }

  /** Follows the chain from the row that holds this event, taking the hash before it on trust. */
  void scanFrom(Head head, long seq, Predicate<String> wanted, Consumer<Entry> reader)
      throws SQLException, Damage {
    // As of one moment, since a writer replaces its latest rows when it packs them.
    connection.setAutoCommit(false);
    try {
      follow(head, seq, wanted, reader);
    } finally {
      endReading();
    }
  }

  private void follow(Head head, long seq, Predicate<String> wanted, Consumer<Entry> reader)
      throws SQLException, Damage {
    long first =
        sql.number("SELECT max(seq) FROM events WHERE run = ? AND seq <= ?", head.number(), seq);
    HashChain[] chain = {HashChain.origin(head.id())};
    sql.query(
        "SELECT hash, (SELECT base_ns FROM events WHERE run = ?1 AND seq = ?2) FROM events WHERE run = ?1 AND seq < ?2 ORDER BY seq DESC LIMIT 1",
        result -> chain[0] = new HashChain(first - 1, result.getLong(2), Sql.bytes(result, 1)),
        head.number(),
        first);
    Predicate<String> fromSeq = kind -> chain[0].seq() >= seq && wanted.test(kind);
    sql.query(
        "SELECT " + Row.COLUMNS + " FROM events WHERE run = ? AND seq >= ? ORDER BY seq",
        result -> chain[0].follow(next(result), fromSeq).forEach(reader),
        head.number(),
        first);
    if (chain[0].seq() < head.events()) {
      throw new Damage(chain[0].seq() + 1, "is missing: the run is cut off there");
    }
  }

  private Row next(ResultSet result) throws SQLException {
    if (abandoned.getAsBoolean()) {
      throw new CancellationException("nobody waits for this any more");
    }
    return Row.read(result);
  }

  private void endReading() {
    try {
      connection.setAutoCommit(true);
    } catch (SQLException e) {
      // SQLite has ended the transaction itself, on the damage that is being reported.
    }
  }
}
