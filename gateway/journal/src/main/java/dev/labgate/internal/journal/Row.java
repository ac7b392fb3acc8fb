package dev.labgate.internal.journal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.labgate.internal.files.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;

/**
 * Consecutive events as they are stored: a line each.
 *
 * @param kind a landmark's kind, {@link #BATCH} or {@link #ARCHIVED}
 * @param baseNanos the time of the event before the first
 * @param checks the first two bytes of each event's hash, which tell where damage begins
 * @param hash of the last event
 */
@SuppressWarnings("ArrayRecordComponent") // Rows are never compared, and their bytes never changed.
record Row(
    long seq,
    int count,
    String kind,
    long baseNanos,
    boolean packed,
    byte[] hash,
    byte[] checks,
    byte[] data) {
  static final String BATCH = "";

  /** Stands for routine events that are in an archive. No event can be of this kind. */
  static final String ARCHIVED = "(archived)";

  static final String COLUMNS = "seq, count, kind, base_ns, packed, hash, checks, data";
  private static final int MOST_BYTES = 64 << 20;

  /** From the first columns of a result, which are {@link #COLUMNS}. */
  static Row read(ResultSet result) throws SQLException {
    return new Row(
        result.getLong(1),
        result.getInt(2),
        Sql.text(result, 3),
        result.getLong(4),
        result.getBoolean(5),
        Sql.bytes(result, 6),
        Sql.bytes(result, 7),
        Sql.bytes(result, 8));
  }

  /** One compressed row in place of consecutive plain ones. */
  static Row pack(List<Row> rows) {
    ByteArrayOutputStream lines = new ByteArrayOutputStream();
    ByteArrayOutputStream checks = new ByteArrayOutputStream();
    for (Row row : rows) {
      lines.writeBytes(row.data);
      checks.writeBytes(row.checks);
    }
    Row first = rows.get(0);
    return new Row(
        first.seq,
        checks.size() / 2,
        BATCH,
        first.baseNanos,
        true,
        rows.get(rows.size() - 1).hash,
        checks.toByteArray(),
        Zlib.pack(lines.toByteArray()));
  }

  /** One small row in place of consecutive ones, with what the chain needs to pass over them. */
  static Row archived(List<Row> rows, long lastNanos, Path archive) {
    Row first = rows.get(0);
    return new Row(
        first.seq,
        rows.stream().mapToInt(Row::count).sum(),
        ARCHIVED,
        first.baseNanos,
        false,
        rows.get(rows.size() - 1).hash,
        new byte[0],
        Json.bytes(Json.object().put("archive", archive.toString()).put("last_ns", lastNanos)));
  }

  /** Of an {@link #ARCHIVED} row: the {@code archive}, and the {@code last_ns} of its events. */
  JsonNode whereabouts() throws Damage {
    try {
      return Json.MAPPER.readTree(data);
    } catch (IOException e) {
      throw new Damage(seq, "is damaged: it cannot be read");
    }
  }

  /** For an insertion. */
  Object[] values(String runId) {
    return new Object[] {runId, seq, count, kind, baseNanos, packed, hash, checks, data};
  }

  /** Its lines or, if it is damaged, as much of them as can be had. */
  byte[] lines() {
    if (!packed) {
      return data;
    }
    Inflater inflater = new Inflater();
    inflater.setInput(data);
    ByteArrayOutputStream lines = new ByteArrayOutputStream();
    byte[] buffer = new byte[65_536];
    try {
      for (int size = inflater.inflate(buffer);
          size > 0 && lines.size() < MOST_BYTES;
          size = inflater.inflate(buffer)) {
        lines.write(buffer, 0, size);
      }
    } catch (DataFormatException e) {
      lines.write(buffer, 0, (int) (inflater.getBytesWritten() - lines.size()));
    } finally {
      inflater.end();
    }
    return lines.toByteArray();
  }
}
