package dev.labgate.internal.history;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.labgate.api.Quantity;
import dev.labgate.internal.agent.AgentJson;
import dev.labgate.internal.agent.Briefing;
import dev.labgate.internal.agent.Values;
import dev.labgate.internal.files.Json;
import dev.labgate.internal.journal.Entry;
import dev.labgate.internal.journal.EventKinds;
import dev.labgate.internal.journal.Journal;
import dev.labgate.internal.journal.RunSummary;
import dev.labgate.internal.journal.format.RecordedTask;
import dev.labgate.internal.journal.plot.RunPlot;
import dev.labgate.internal.service.Snapshot;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A run's plots, as the API gives them. */
public final class RunSeries {
  private RunSeries() {}

  public static ObjectNode of(Journal journal, RunSummary run, int mostPoints) {
    ObjectNode json = Json.object().put("run_id", run.id());
    ObjectNode envelope = json.putObject("envelope");
    List<Quantity> quantities = Values.NONE.quantities();
    JsonNode band = Json.object();
    if (!run.upkeep()) {
      Briefing bench = Briefing.of(RecordedTask.benchFile(journal, run).bench());
      quantities = bench.quantities();
      band = AgentJson.band(RecordedTask.target(run.start()), bench);
      bench
          .envelope()
          .forEach(
              (quantity, limits) ->
                  envelope
                      .putObject(quantity.key())
                      .put("min", finite(limits.min()))
                      .put("max", finite(limits.max())));
    }
    RunPlot plot = RunPlot.of(journal, run, quantities);
    json.set("quantities", Json.tree(quantities.stream().map(Snapshot.Described::of).toList()));
    json.put("steps", plot.steps())
        .putArray("points")
        .addAll(plot.points(mostPoints, run.start().path("target"), band));
    json.putArray("marks").addAll(plot.marks().stream().map(RunSeries::mark).toList());
    return json;
  }

  private static @Nullable Double finite(double limit) {
    return Double.isFinite(limit) ? Double.valueOf(limit) : null;
  }

  private static JsonNode mark(RunPlot.Mark mark) {
    Entry event = mark.event();
    ObjectNode json =
        Json.object()
            .put("time_s", event.seconds())
            .put("step", mark.step() < 0 ? null : Integer.valueOf(mark.step()))
            .put("kind", EventLines.isVeto(event) ? "veto" : event.kind())
            .put("source", EventLines.source(event))
            .put("text", EventLines.of(event));
    return event.kind().equals(EventKinds.HOLD) ? json.put("until_s", mark.untilS()) : json;
  }
}
