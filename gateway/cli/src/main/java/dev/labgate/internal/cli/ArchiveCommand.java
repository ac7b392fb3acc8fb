package dev.labgate.internal.cli;

import dev.labgate.api.Clock;
import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.files.Durations;
import dev.labgate.internal.files.Json;
import dev.labgate.internal.journal.Archive;
import dev.labgate.internal.journal.FreeSpace;
import dev.labgate.internal.journal.Journal;
import dev.labgate.internal.journal.RunSummary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "archive",
    sortOptions = false,
    description =
        "Move the readings and decisions of old runs out of the journal. The runs stay in its lists, its inventory and its evidence.")
final class ArchiveCommand extends Subcommand {
  @Parameters(paramLabel = "RUN", arity = "0..*", description = RunsCommand.RUN_HELP)
  List<String> runs = new ArrayList<>();

  @Option(
      names = "--older-than",
      paramLabel = "TIME",
      description =
          "Every run that ended longer ago than this, such as 90d. With --bench: that bench's.")
  private @Nullable String olderThan;

  @Option(
      names = "--to",
      paramLabel = "DIR",
      required = true,
      description = "The archive: a new directory, or one that is an archive already.")
  Path directory = Path.of("");

  @Override
  int run() throws IOException {
    if (runs.isEmpty() == (olderThan == null)) {
      throw new BadInput("name the runs to archive, or give --older-than, but not both");
    }
    try (Journal journal = Journal.read(dataDir())) {
      List<String> ids =
          olderThan == null
              ? runs.stream().map(journal::resolve).distinct().toList()
              : old(journal, olderThan);
      if (Files.notExists(journal.file())) {
        throw new BadInput("there is no journal " + journal.file());
      }
      long bytesBefore = Files.size(journal.file());
      RunBatch batch = new RunBatch("archived", output());
      try (Archive archive = Archive.open(directory)) {
        batch.each(ids, id -> archive.add(journal, id));
      }
      boolean shrunk = FreeSpace.giveBack(journal);
      long bytes = Files.size(journal.file());
      output()
          .say(
              String.format(
                  Locale.ROOT,
                  "%s archived in %s. The journal was %.1f MB, and is %.1f MB.",
                  batch.count(),
                  directory,
                  bytesBefore / 1e6,
                  bytes / 1e6));
      if (!shrunk) {
        output()
            .say(
                "New runs will use the space. For this older file to shrink, repeat the command while nothing is being recorded.");
      }
      return batch.finish(Json.object().put("bytes_before", bytesBefore).put("bytes", bytes));
    }
  }

  private List<String> old(Journal journal, String age) {
    Instant limit = Instant.now().minusNanos(Clock.toNanos(Durations.seconds(age)));
    Optional<String> bench = benchOption().map(given -> benchFile().bench().name());
    return journal.runs().stream()
        .filter(run -> bench.map(run.bench()::equalsIgnoreCase).orElse(true))
        .filter(run -> journal.endOf(run).filter(limit::isAfter).isPresent())
        .map(RunSummary::id)
        .toList();
  }
}
