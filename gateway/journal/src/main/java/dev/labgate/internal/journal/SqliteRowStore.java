package dev.labgate.internal.journal;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One run's rows in the database, with the head of its chain, by which a lost tail is noticed. */
final class SqliteRowStore implements RowStore {
  static final String RUN = "(SELECT number FROM runs WHERE id = ?)";
  static final String INSERT = "INSERT INTO events VALUES (" + RUN + ", ?, ?, ?, ?, ?, ?, ?, ?)";

  private final Connection connection;
  private final String id;
  private final Map<String, PreparedStatement> prepared = new HashMap<>();

  SqliteRowStore(Connection connection, String id) {
    this.connection = connection;
    this.id = id;
  }

  @Override
  public void store(List<Row> rows) throws SQLException {
    Row last = rows.get(rows.size() - 1);
    long events = last.seq() + last.count() - 1;
    try {
      update("BEGIN IMMEDIATE");
      // No upsert, which would use up a run's number each time.
      if (update("UPDATE runs SET events = ?, hash = ? WHERE id = ?", events, last.hash(), id)
          == 0) {
        update("INSERT INTO runs (events, hash, id) VALUES (?, ?, ?)", events, last.hash(), id);
      }
      update("DELETE FROM events WHERE run = " + RUN + " AND seq >= ?", id, rows.get(0).seq());
      for (Row row : rows) {
        update(INSERT, row.values(id));
      }
      update("COMMIT");
    } catch (SQLException e) {
      abandon(e);
      throw e;
    }
  }

  @Override
  public void store(Digest.Stored digest) throws SQLException {
    new DigestRows(connection).store(id, digest);
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }

  private void abandon(SQLException cause) {
    try (Statement statement = connection.createStatement()) {
      // The driver finalises a statement that has failed.
      for (PreparedStatement each : prepared.values()) {
        each.close();
      }
      statement.execute("ROLLBACK");
    } catch (SQLException alreadyRolledBack) {
      cause.addSuppressed(alreadyRolledBack);
    } finally {
      prepared.clear();
    }
  }

  private int update(String sql, Object... values) throws SQLException {
    PreparedStatement statement = prepared.get(sql);
    if (statement == null) {
      statement = connection.prepareStatement(sql);
      prepared.put(sql, statement);
    }
    Sql.bind(statement, values);
    return statement.executeUpdate();
  }
}
