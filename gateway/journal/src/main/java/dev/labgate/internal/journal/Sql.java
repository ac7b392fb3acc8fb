package dev.labgate.internal.journal;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Objects;

/** Statements on one connection, each with its values bound. */
final class Sql {
  /** Takes a result's rows one at a time. */
  interface Reader<X extends Exception> {
    void read(ResultSet result) throws SQLException, X;
  }

  /** What is done whole or not at all. */
  interface Work<T> {
    T run() throws SQLException, Damage;
  }

  private final Connection connection;

  Sql(Connection connection) {
    this.connection = connection;
  }

  boolean hasTable(String name) throws SQLException {
    return number("SELECT count(*) FROM sqlite_schema WHERE name = ?", name) > 0;
  }

  /** 0 if there is none. */
  long number(String sql, Object... values) throws SQLException {
    long[] number = {0};
    query(sql, result -> number[0] = result.getLong(1), values);
    return number[0];
  }

  <X extends Exception> void query(String sql, Reader<X> reader, Object... values)
      throws SQLException, X {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      bind(statement, values);
      try (ResultSet result = statement.executeQuery()) {
        while (result.next()) {
          reader.read(result);
        }
      }
    }
  }

  int update(String sql, Object... values) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      bind(statement, values);
      return statement.executeUpdate();
    }
  }

  /** Runs to its end a statement that gives rows as it works, such as some pragmas. */
  void execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.executeUpdate(sql);
    }
  }

  /** Holds up every other writer, so keep it short. */
  <T> T transaction(Work<T> work) throws SQLException, Damage {
    update("BEGIN IMMEDIATE");
    try {
      T result = work.run();
      update("COMMIT");
      return result;
    } catch (SQLException | Damage | RuntimeException e) {
      try {
        update("ROLLBACK");
      } catch (SQLException alreadyRolledBack) {
        e.addSuppressed(alreadyRolledBack);
      }
      throw e;
    }
  }

  static void bind(PreparedStatement statement, Object... values) throws SQLException {
    for (int i = 0; i < values.length; i++) {
      statement.setObject(i + 1, values[i]);
    }
  }

  static String text(ResultSet result, int column) throws SQLException {
    return Objects.requireNonNullElse(result.getString(column), "");
  }

  static byte[] bytes(ResultSet result, int column) throws SQLException {
    return Objects.requireNonNullElse(result.getBytes(column), new byte[0]);
  }
}
