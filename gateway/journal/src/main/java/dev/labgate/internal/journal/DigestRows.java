package dev.labgate.internal.journal;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The latest digest of each long run. */
final class DigestRows {
  private static final String TABLE =
      "CREATE TABLE IF NOT EXISTS digests (run TEXT PRIMARY KEY, seq INTEGER NOT NULL, data BLOB NOT NULL)";

  private final Sql sql;

  DigestRows(Connection connection) {
    this.sql = new Sql(connection);
  }

  Optional<Digest.Stored> of(String id) throws SQLException {
    List<Digest.Stored> found = new ArrayList<>();
    if (sql.hasTable("digests")) {
      sql.query(
          "SELECT seq, data FROM digests WHERE run = ?",
          row -> found.add(new Digest.Stored(row.getLong(1), Sql.bytes(row, 2))),
          id);
    }
    return found.stream().findFirst();
  }

  void store(String id, Digest.Stored digest) throws SQLException {
    sql.update(TABLE);
    sql.update("INSERT OR REPLACE INTO digests VALUES (?, ?, ?)", id, digest.seq(), digest.data());
  }

  void remove(String id) throws SQLException {
    if (sql.hasTable("digests")) {
      sql.update("DELETE FROM digests WHERE run = ?", id);
    }
  }
}
