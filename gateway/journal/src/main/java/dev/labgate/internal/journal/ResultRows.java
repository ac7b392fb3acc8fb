package dev.labgate.internal.journal;

import dev.labgate.internal.files.BadInput;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The results that were added to runs. Each run's have a hash chain of their own, so that they can
 * be added while the run is being written, and its own chain stays as it ended.
 */
final class ResultRows {
  private static final String KIND = "result";
  private static final int MOST_KEYS = 100;
  private static final int MOST_ENTRIES = 1000;

  /** Made with the first result, so that a journal of an earlier labgate needs no change. */
  private static final String TABLE =
      "CREATE TABLE IF NOT EXISTS results (number INTEGER PRIMARY KEY AUTOINCREMENT, run TEXT NOT NULL, seq INTEGER NOT NULL, hash BLOB NOT NULL, data BLOB NOT NULL, UNIQUE (run, seq))";

  private static final String INSERT =
      "INSERT INTO results (run, seq, hash, data) VALUES (?, ?, ?, ?)";

  private final Sql sql;

  ResultRows(Connection connection) {
    this.sql = new Sql(connection);
  }

  /** By run, how many it has. */
  Map<String, Long> counts() throws SQLException {
    Map<String, Long> counts = new HashMap<>();
    if (sql.hasTable("results")) {
      sql.query(
          "SELECT run, count(*) FROM results GROUP BY run",
          result -> counts.put(result.getString(1), result.getLong(2)));
    }
    return counts;
  }

  /** How many were added and are not there. */
  long lost() throws SQLException {
    return sql.hasTable("results")
        ? sql.number(
            "SELECT (SELECT seq FROM sqlite_sequence WHERE name = 'results') - count(*) FROM results")
        : 0;
  }

  List<RecordedResult> of(String id) throws SQLException, Damage {
    return follow(id, origin(id));
  }

  /** All or none. Gives all that the run then has. */
  List<RecordedResult> add(String id, List<RecordedResult> added) throws SQLException, Damage {
    return sql.transaction(
        () -> {
          sql.update(TABLE);
          HashChain end = origin(id);
          List<RecordedResult> all = follow(id, end);
          all.addAll(added);
          if (all.size() > MOST_ENTRIES || RecordedResult.current(all).size() > MOST_KEYS) {
            throw new BadInput(
                "a run takes at most %d results, and %d entries with their corrections; none was added"
                    .formatted(MOST_KEYS, MOST_ENTRIES));
          }
          for (RecordedResult result : added) {
            end.add(0, KIND, result.json());
            Row row = end.cut(KIND);
            sql.update(INSERT, id, row.seq(), row.hash(), row.data());
          }
          return all;
        });
  }

  /** Adds to this journal those of a run's that only the other has. */
  void copyFrom(ResultRows other, String id) throws SQLException {
    if (other.sql.hasTable("results")) {
      sql.update(TABLE);
      other.sql.query(
          "SELECT seq, hash, data FROM results WHERE run = ? AND seq > ? ORDER BY seq",
          row -> sql.update(INSERT, id, row.getLong(1), Sql.bytes(row, 2), Sql.bytes(row, 3)),
          id,
          sql.number("SELECT max(seq) FROM results WHERE run = ?", id));
    }
  }

  private static HashChain origin(String id) {
    return HashChain.origin(id + "/results");
  }

  private List<RecordedResult> follow(String id, HashChain chain) throws SQLException, Damage {
    List<RecordedResult> results = new ArrayList<>();
    if (sql.hasTable("results")) {
      try {
        sql.query(
            "SELECT seq, 1, '"
                + KIND
                + "', 0, 0, hash, substr(hash, 1, 2), data FROM results WHERE run = ? ORDER BY seq",
            row ->
                chain
                    .follow(Row.read(row), kind -> true)
                    .forEach(entry -> results.add(RecordedResult.read(entry))),
            id);
      } catch (Damage damage) {
        throw damage.of("recorded result");
      }
    }
    return results;
  }
}
