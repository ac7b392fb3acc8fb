package dev.labgate.internal.journal.export;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.labgate.internal.agent.Briefing;
import dev.labgate.internal.agent.Observation;
import dev.labgate.internal.journal.Entry;
import dev.labgate.internal.journal.format.DecisionJson;
import dev.labgate.internal.journal.format.RecordedTask;
import dev.labgate.internal.report.Sample;

/** Turns a run's recorded decisions into the samples of its report. Give them in order. */
public final class RecordedSamples {
  private final RecordedTask asked;
  private final Briefing briefing;
  private JsonNode checkpoint = MissingNode.getInstance();

  public RecordedSamples(RecordedTask asked) {
    this.asked = asked;
    this.briefing = Briefing.of(asked.bench());
  }

  public Sample next(Entry decision) {
    Observation seen = DecisionJson.seen(decision.body(), asked.target(), briefing);
    checkpoint =
        decision.body().has("checkpoint") ? decision.body().path("checkpoint") : checkpoint;
    return asked.recipe() == null
        ? Sample.of(seen)
        : Sample.of(seen, DecisionJson.bands(checkpoint), decision.text("doing"));
  }

  /** The latest; missing if there has been none. */
  JsonNode checkpoint() {
    return checkpoint;
  }
}
