package dev.labgate.internal.journal.recording;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.labgate.api.Clock;
import dev.labgate.api.Outcome;
import dev.labgate.api.bench.Bench;
import dev.labgate.internal.journal.Journal;
import dev.labgate.internal.journal.Json;
import dev.labgate.internal.journal.Kinds;
import dev.labgate.internal.journal.RunSummary;
import dev.labgate.internal.journal.RunWriter;
import dev.labgate.internal.journal.format.Values;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** A record of what is done to a real bench outside any run. Its doses count in the ledger. */
public final class Upkeep {
  private final RunWriter writer;

  public Upkeep(Journal journal, Bench bench, String operator, Clock clock) {
    ObjectNode start =
        Json.object()
            .put("at", Instant.now().toString())
            .put("stage", RunSummary.UPKEEP)
            .put("bench", bench.name())
            .put("operator", operator);
    writer = journal.begin(Journal.newId(), start, RunWriter.Pace.LIVE, clock);
  }

  public RunWriter writer() {
    return writer;
  }

  /** Charges a dose. Send it only once the answer is true. */
  public CompletableFuture<Boolean> dose(String pump, double ml) {
    return writer.commit(Kinds.DOSE, Charge.intent(pump, ml));
  }

  /** A dose that failed is taken off the ledger again. */
  public void dosed(String pump, double ml, Outcome outcome) {
    writer.append(Kinds.DOSE_OUTCOME, Values.put(Values.device(pump).put("ml", ml), outcome));
  }

  /** Closes it, and says what is missing from the journal, if anything is. */
  public Optional<String> end(String what) {
    writer.append(Kinds.END, Json.object().put("outcome", "succeeded").put("reason", what));
    writer.close();
    return writer.shortfall();
  }
}
