package dev.labgate.internal.cli;

import dev.labgate.internal.journal.Backup;
import dev.labgate.internal.journal.Journal;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "backup",
    description = "Copy the journal, also while it is in use, and check the copy.")
final class BackupCommand extends Subcommand {
  @Parameters(paramLabel = "DIR", description = "A directory that has no journal yet.")
  Path directory = Path.of("");

  @Override
  int run() {
    try (Journal journal = Journal.read(dataDir())) {
      Backup.copy(journal, directory);
      output().say("Copied " + journal.file() + " to " + directory + ".");
    }
    return VerifyCommand.verify(directory, null, output());
  }
}
