package dev.labgate.internal.cli;

import dev.labgate.internal.files.Json;
import dev.labgate.internal.journal.Archive;
import dev.labgate.internal.journal.Journal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "restore", description = "Bring archived runs back whole into the journal.")
final class RestoreCommand extends Subcommand {
  @Parameters(paramLabel = "RUN", arity = "1..*", description = RunsCommand.RUN_HELP)
  List<String> runs = new ArrayList<>();

  @Option(
      names = "--from",
      paramLabel = "DIR",
      description = "The archive, if it has moved; or a backup from before the archiving.")
  private @Nullable Path directory;

  @Override
  int run() {
    try (Journal journal = Journal.read(dataDir())) {
      RunBatch batch = new RunBatch("restored", output());
      batch.each(
          runs.stream().map(journal::resolve).distinct().toList(), id -> restore(journal, id));
      output().say(batch.count() + " restored.");
      return batch.finish(Json.object());
    }
  }

  private boolean restore(Journal journal, String id) {
    Optional<Path> recorded = journal.archiveOf(id);
    if (recorded.isEmpty()) {
      output().say("Run " + id + " is not archived.");
      return false;
    }
    try (Archive archive = Archive.read(directory != null ? directory : recorded.get())) {
      archive.restore(journal, id);
    }
    return true;
  }
}
