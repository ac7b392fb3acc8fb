package dev.labgate.internal.journal;

import dev.labgate.internal.files.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** Copies a journal as it stands at one moment, without holding up those who write to it. */
public final class Backup {
  private Backup() {}

  /** Into a directory that has no journal. The copy appears whole or not at all. */
  public static void copy(Journal journal, Path directory) {
    Path file = directory.resolve(Journal.FILE);
    if (Files.notExists(journal.file())) {
      throw new BadInput("there is no journal " + journal.file());
    }
    try {
      if (!Database.createIfMissing(file, draft -> write(journal, draft))) {
        throw new BadInput(file + " exists already; name a new directory");
      }
    } catch (IOException | SQLException e) {
      throw new BadInput("no backup was made in " + directory + ": " + Database.why(e));
    }
  }

  private static void write(Journal journal, Path draft) throws SQLException {
    try (Connection source = Database.reader(journal.file(), false)) {
      new Sql(source).update("VACUUM INTO ?", draft.toUri().toASCIIString());
    }
    // Otherwise, once the copy is in use, a reader would hold up a run's writing.
    Database.execute(draft, List.of("PRAGMA journal_mode = WAL"));
  }
}
