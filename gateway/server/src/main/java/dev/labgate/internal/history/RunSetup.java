package dev.labgate.internal.history;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.labgate.api.Quantity;
import dev.labgate.internal.agent.Briefing;
import dev.labgate.internal.files.BenchFile;
import dev.labgate.internal.files.Json;
import dev.labgate.internal.journal.EventKinds;
import dev.labgate.internal.journal.Journal;
import dev.labgate.internal.journal.RunSummary;
import dev.labgate.internal.journal.format.RecordedTask;

/** What a run had to work with: its bench's controls, its model's instructions, and its start. */
public final class RunSetup {
  private RunSetup() {}

  public static ObjectNode of(Journal journal, String id) {
    RunSummary run = journal.summary(id);
    BenchFile file = RecordedTask.benchFile(journal, run);
    Briefing bench = Briefing.of(file.bench());
    ObjectNode json =
        Json.object().put("thermostat", bench.thermostat() != null).put("stirrer", bench.stirrer());
    ArrayNode pumps = json.putArray("pumps");
    bench
        .pumps()
        .forEach(pump -> pumps.addObject().put("name", pump.name()).put("reagent", pump.reagent()));
    bench.valves().forEach(json.putArray("valves")::add);
    bench.outputs().keySet().stream().map(Quantity::key).forEach(json.putArray("outputs")::add);
    json.put(
        "instructions",
        journal.landmarks(id, EventKinds.INSTRUCTIONS).stream()
            .map(entry -> entry.text("text"))
            .reduce((earlier, later) -> later)
            .orElse(null));
    RerunStart start = RerunStart.of(journal, run, file);
    json.putObject("rerun_start").put("same", start.same()).put("text", start.text());
    return json;
  }
}
