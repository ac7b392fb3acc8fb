package dev.labgate.internal.journal;

import dev.labgate.internal.files.BadInput;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.sqlite.JDBC;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteOpenMode;

/** The SQLite file: making it, refusing it, and connecting to it. */
final class Database {
  static final int FORMAT = 1;

  /** "LabG". */
  private static final int APPLICATION_ID = 0x4c616247;

  private static final int BUSY_MILLIS = 20_000;

  private static final List<String> SCHEMA =
      List.of(
          "PRAGMA synchronous = OFF",
          "PRAGMA application_id = " + APPLICATION_ID,
          "PRAGMA user_version = " + FORMAT,
          "CREATE TABLE runs (number INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE, events INTEGER NOT NULL, hash BLOB NOT NULL)",
          "CREATE TABLE events (run INTEGER NOT NULL, seq INTEGER NOT NULL, count INTEGER NOT NULL, kind TEXT NOT NULL, base_ns INTEGER NOT NULL, packed INTEGER NOT NULL, hash BLOB NOT NULL, checks BLOB NOT NULL, data BLOB NOT NULL, PRIMARY KEY (run, seq))",
          "CREATE INDEX landmarks ON events (kind, run, seq) WHERE kind <> ''",
          "PRAGMA journal_mode = WAL");

  private Database() {}

  /** The file appears whole or not at all, so an empty one is damaged and never merely new. */
  static void createIfMissing(Path file) throws IOException, SQLException {
    if (Files.exists(file)) {
      return;
    }
    Path log = log(file);
    if (Files.exists(log) && Files.notExists(file)) {
      throw new BadInput(
          "the journal "
              + file
              + " is gone but "
              + log.getFileName()
              + " is not. Put the one back, or move the other away");
    }
    Path directory = Files.createDirectories(file.toAbsolutePath().resolveSibling(""));
    Path draft = directory.resolve("." + Journal.newId() + ".new");
    try {
      try (Connection connection = connect(draft, "", new SQLiteConfig());
          Statement statement = connection.createStatement()) {
        for (String line : SCHEMA) {
          statement.execute(line);
        }
      }
      try (FileChannel channel = FileChannel.open(draft, StandardOpenOption.WRITE)) {
        channel.force(true);
      }
      publish(draft, file);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  private static void publish(Path draft, Path file) throws IOException {
    try {
      try {
        Files.createLink(file, draft);
      } catch (UnsupportedOperationException | FileSystemException noLinks) {
        Files.move(draft, file);
      }
    } catch (FileAlreadyExistsException e) {
      // Another process was first, and its journal is as good.
    }
  }

  /** Connects without changing a byte, and refuses what is not a journal of this format. */
  static Connection reader(Path file, boolean evenIfCutShort) throws SQLException {
    // A writable connection would fold a dead process's log into the file on closing, and a
    // read-only one would leave an empty log behind.
    boolean logged = Files.exists(log(file));
    boolean archived =
        !logged
            && !(Files.isWritable(file)
                && Files.isWritable(file.toAbsolutePath().resolveSibling("")));
    SQLiteConfig config = new SQLiteConfig();
    config.setReadOnly(logged || archived);
    config.resetOpenMode(SQLiteOpenMode.CREATE);
    Connection connection = connect(file, archived ? "?immutable=1" : "", config);
    try {
      if (evenIfCutShort) {
        // Its side effect: a file that is shorter than its header says is read as far as it goes.
        pragma(connection, "writable_schema = ON");
      }
      if (!pragma(connection, "application_id").equals(String.valueOf(APPLICATION_ID))) {
        throw damaged(file, "it does not begin as a journal does");
      }
      String format = pragma(connection, "user_version");
      if (Long.parseLong(format) > FORMAT) {
        throw new BadInput(
            "the journal "
                + file
                + " is of format "
                + format
                + ", which is newer than this labgate reads ("
                + FORMAT
                + "). It is left as it is: upgrade labgate, or give another --data");
      } else if (Long.parseLong(format) < FORMAT) {
        throw damaged(file, "there is no format " + format);
      }
      return connection;
    } catch (SQLException | BadInput e) {
      connection.close();
      throw e;
    }
  }

  /** Without {@code synced}, a commit outlives the process but not a power cut. */
  static Connection writer(Path file, boolean synced) throws SQLException {
    SQLiteConfig config = new SQLiteConfig();
    config.resetOpenMode(SQLiteOpenMode.CREATE);
    config.setSynchronous(
        synced ? SQLiteConfig.SynchronousMode.FULL : SQLiteConfig.SynchronousMode.NORMAL);
    config.enableFullSync(synced);
    config.setGetGeneratedKeys(false);
    return connect(file, "", config);
  }

  static String pragma(Connection connection, String name) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      if (!statement.execute("PRAGMA " + name)) {
        return "";
      }
      try (ResultSet result = statement.getResultSet()) {
        return result.next() ? String.valueOf(result.getString(1)) : "";
      }
    }
  }

  static BadInput damaged(Path file, String how) {
    return new BadInput(
        "the journal "
            + file
            + " is damaged, and is left as it is: "
            + how
            + ". Restore it from a copy, or move it away to begin a new one, which knows no bottle's level");
  }

  static boolean isDamage(SQLException e) {
    return List.of(
            SQLiteErrorCode.SQLITE_CORRUPT.code,
            SQLiteErrorCode.SQLITE_NOTADB.code,
            SQLiteErrorCode.SQLITE_ERROR.code)
        .contains(e.getErrorCode() & 0xff);
  }

  static BadInput refusal(Path file, Exception e) {
    return e instanceof SQLException sql && isDamage(sql)
        ? damaged(file, why(e))
        : new BadInput(
            "the journal "
                + file
                + " cannot be used: "
                + why(e)
                + ". Give --data a directory that you can write to, on a local disk with room");
  }

  static String why(Exception e) {
    return e instanceof SQLException
        ? String.valueOf(e.getMessage()).replaceFirst("^\\[\\w+] .*?\\((.*)\\)$", "$1")
        : e.getClass().getSimpleName() + ": " + e.getMessage();
  }

  private static Path log(Path file) {
    return file.resolveSibling(file.getFileName() + "-wal");
  }

  private static Connection connect(Path file, String query, SQLiteConfig config)
      throws SQLException {
    config.setBusyTimeout(BUSY_MILLIS);
    config.setOpenMode(SQLiteOpenMode.OPEN_URI);
    // As a URI, so that a question mark in a directory's name is not taken for options.
    return JDBC.createConnection(
        "jdbc:sqlite:" + file.toAbsolutePath().toUri().toASCIIString() + query,
        config.toProperties());
  }
}
