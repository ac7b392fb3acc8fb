package dev.labgate.internal.journal;

import java.sql.SQLException;
import java.util.List;

/** Where a run's rows go. */
interface RowStore extends AutoCloseable {
  /** In one transaction: drops the rows from the first one's place on, and stores these. */
  void store(List<Row> rows) throws SQLException;

  void store(Digest.Stored digest) throws SQLException;

  @Override
  void close() throws SQLException;
}
