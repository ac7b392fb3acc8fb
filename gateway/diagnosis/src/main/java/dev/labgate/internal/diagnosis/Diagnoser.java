package dev.labgate.internal.diagnosis;

import dev.labgate.internal.journal.Entry;
import dev.labgate.internal.journal.Journal;
import dev.labgate.internal.journal.Kinds;
import dev.labgate.internal.journal.RunSummary;
import java.util.List;
import java.util.Map;

/** Reads a run's journal and says why it ended as it did. */
public final class Diagnoser {
  private Diagnoser() {}

  /** For a run's whole id, as {@link Journal#resolve} gives it. */
  public static Diagnosis of(Journal journal, String id) {
    RunSummary run = journal.summary(id);
    List<Entry> trouble = journal.landmarks(id, Kinds.TRIP, Kinds.END);
    return new Diagnosis(
        id,
        run.outcome(),
        run.end().path("reason").asText(""),
        run.outcome().equals("succeeded")
            ? Diagnosis.Verdict.WENT_WELL
            : Diagnosis.Verdict.CANNOT_TELL,
        null,
        List.of(),
        trouble.isEmpty() ? 0 : trouble.get(0).seconds(),
        run.end().path("steps").asInt() - 1,
        Map.of(),
        List.of(),
        List.of(),
        Map.of("labgate", run.start().path("version").asText()),
        List.of("labgate replay " + id));
  }
}
