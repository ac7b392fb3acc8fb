package dev.labgate.internal.serve;

import dev.labgate.api.Clock;
import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.files.Durations;
import dev.labgate.internal.files.Names;
import dev.labgate.internal.files.Stage;
import dev.labgate.internal.inventory.Dosed;
import dev.labgate.internal.journal.Entry;
import dev.labgate.internal.journal.EventKinds;
import dev.labgate.internal.journal.Journal;
import dev.labgate.internal.journal.RunSummary;
import dev.labgate.internal.journal.catalog.ListedRun;
import dev.labgate.internal.journal.format.RecordedTask;
import dev.labgate.internal.journal.recording.RecordedDoses;
import dev.labgate.internal.live.Shutdown;
import dev.labgate.internal.service.Snapshot;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the run that the last gateway on this bench did not get to finish. */
final class InterruptedRun {
  /** How many of the journal's newest records are looked at. */
  private static final int LOOK_BACK = 200;

  private InterruptedRun() {}

  /** Null if the bench's last run came to an end of its own, or its vessel is gone. */
  static Snapshot.@Nullable Run of(ServedBench served) {
    try (Journal journal = Journal.read(served.context.dataDir())) {
      List<String> ids = journal.ids();
      for (int i = ids.size() - 1; i >= Math.max(0, ids.size() - LOOK_BACK); i--) {
        RunSummary run = journal.summary(ids.get(i));
        if (!Names.fold(run.bench()).equals(Names.fold(served.bench.name()))
            || run.real() != served.stage.drives()) {
          continue;
        } else if (!journal.landmarks(run.id(), EventKinds.FRESH_VESSEL).isEmpty()) {
          return null;
        }
        List<Entry> attempts = journal.landmarks(run.id(), EventKinds.ATTEMPT);
        String operator = attempts.isEmpty() ? "" : attempts.get(0).text("operator");
        // A simulation that nobody started here had a vessel of its own.
        if (!run.upkeep() && (run.real() || !operator.isEmpty())) {
          return cutShort(run) ? describe(journal, run, operator, served) : null;
        }
      }
    } catch (BadInput unreadable) {
      served.events.note("the last run cannot be read: " + unreadable.getMessage());
    }
    return null;
  }

  private static boolean cutShort(RunSummary run) {
    return run.outcome().equals(RunSummary.INTERRUPTED)
        || run.end().path("reason").asText().equals(Shutdown.REASON);
  }

  private static Snapshot.Run describe(
      Journal journal, RunSummary run, String operator, ServedBench served) {
    RecordedTask asked = RecordedTask.read(journal, run);
    Map<String, Dosed> dosed = RecordedDoses.of(journal, run);
    double lastS = Clock.toSeconds(journal.lastNanos(run));
    return new Snapshot.Run(
        run.id(),
        run.outcome(),
        served.shown(asked.agent()),
        served.shown(new ListedRun(journal, run).name()),
        asked.labels().sample(),
        asked.labels().tags(),
        operator,
        lastS,
        asked.maxTimeS(),
        run.end().has("steps") ? run.end().path("steps").asInt() : null,
        run.end().has("vetoes") ? run.end().path("vetoes").asInt() : null,
        "",
        "",
        List.of(),
        "the gateway ended " + Durations.describe(lastS) + " into this run",
        served.stage != Stage.SHADOW && run.stage().equals(served.stage.word()),
        null,
        Snapshot.Run.each(dosed, Dosed::deliveredMl),
        Snapshot.Run.each(dosed, Dosed::inDoubtMl),
        Snapshot.Run.each(dosed, Dosed::chargedMl));
  }
}
