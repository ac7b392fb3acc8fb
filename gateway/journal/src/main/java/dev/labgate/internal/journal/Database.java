package dev.labgate.internal.journal;

import dev.labgate.internal.files.AtomicFile;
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
import java.util.stream.Stream;
import org.sqlite.JDBC;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteOpenMode;

/** The SQLite file: making it, refusing it, and connecting to it. */
final class Database {
  private static final int FIRST_FORMAT = 1;

  /** That of a journal with archived runs, which 0.1.0 would take for damaged. */
  static final int NEWEST_FORMAT = 2;

  /** "LabG". */
  private static final int APPLICATION_ID = 0x4c616247;

  private static final int BUSY_MILLIS = 20_000;

  private static final List<String> SCHEMA =
      List.of(
          "PRAGMA synchronous = OFF",
          "PRAGMA auto_vacuum = INCREMENTAL",
          "PRAGMA application_id = " + APPLICATION_ID,
          "PRAGMA user_version = " + FIRST_FORMAT,
          "CREATE TABLE runs (number INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE, events INTEGER NOT NULL, hash BLOB NOT NULL)",
          "CREATE TABLE events (run INTEGER NOT NULL, seq INTEGER NOT NULL, count INTEGER NOT NULL, kind TEXT NOT NULL, base_ns INTEGER NOT NULL, packed INTEGER NOT NULL, hash BLOB NOT NULL, checks BLOB NOT NULL, data BLOB NOT NULL, PRIMARY KEY (run, seq))",
          "CREATE INDEX landmarks ON events (kind, run, seq) WHERE kind <> ''",
          "PRAGMA journal_mode = WAL");

  private Database() {}

  /** Fills a file that does not exist yet. */
  interface Author {
    void write(Path draft) throws SQLException;
  }

  /** With these statements after the schema. */
  static void createIfMissing(Path file, String... more) throws IOException, SQLException {
    createIfMissing(
        file, draft -> execute(draft, Stream.concat(SCHEMA.stream(), Stream.of(more)).toList()));
  }

  /**
   * False if there was one. The file appears whole or not at all, so an empty one is damaged and
   * never merely new.
   */
  static boolean createIfMissing(Path file, Author author) throws IOException, SQLException {
    if (Files.exists(file)) {
      return false;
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
    Path draft = AtomicFile.folder(file).resolve("." + Journal.newId() + ".new");
    try {
      author.write(draft);
      try (FileChannel channel = FileChannel.open(draft, StandardOpenOption.WRITE)) {
        channel.force(true);
      }
      boolean first = publish(draft, file);
      AtomicFile.syncFolderOf(file);
      return first;
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  static void execute(Path file, List<String> lines) throws SQLException {
    try (Connection connection = connect(file, "", new SQLiteConfig());
        Statement statement = connection.createStatement()) {
      for (String line : lines) {
        statement.execute(line);
      }
    }
  }

  private static boolean publish(Path draft, Path file) throws IOException {
    try {
      try {
        Files.createLink(file, draft);
      } catch (UnsupportedOperationException | FileSystemException noLinks) {
        Files.move(draft, file);
      }
      return true;
    } catch (FileAlreadyExistsException e) {
      // Another process was first, and its journal is as good.
      return false;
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
      if (Long.parseLong(format) > NEWEST_FORMAT) {
        throw new BadInput(
            "the journal "
                + file
                + " is of format "
                + format
                + ", which is newer than this labgate reads ("
                + NEWEST_FORMAT
                + "). It is left as it is: upgrade labgate, or give another --data");
      } else if (Long.parseLong(format) < FIRST_FORMAT) {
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
