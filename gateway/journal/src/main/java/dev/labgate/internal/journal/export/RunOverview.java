package dev.labgate.internal.journal.export;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.labgate.internal.agent.Bands;
import dev.labgate.internal.agent.Target;
import dev.labgate.internal.files.Json;
import dev.labgate.internal.inventory.Dosed;
import dev.labgate.internal.journal.Entry;
import dev.labgate.internal.journal.EventKinds;
import dev.labgate.internal.journal.Journal;
import dev.labgate.internal.journal.RunLabels;
import dev.labgate.internal.journal.RunSummary;
import dev.labgate.internal.journal.catalog.ListedRun;
import dev.labgate.internal.journal.format.RecordedTask;
import dev.labgate.internal.journal.recording.ChargedDose;
import dev.labgate.internal.journal.recording.RecordedDoses;
import dev.labgate.internal.recipe.Intervention;
import dev.labgate.internal.report.Table;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** A run in brief, from its landmarks alone: quick however long the run was. */
public final class RunOverview {
  private static final String[] NOTABLE = {
    EventKinds.ATTEMPT,
    EventKinds.UNREACHABLE,
    EventKinds.BREAKER,
    EventKinds.TRUST,
    EventKinds.ALARM,
    EventKinds.HOLD,
    EventKinds.HOLD_ENDED,
    EventKinds.KEPT,
    EventKinds.TRIP,
    EventKinds.RESET,
    EventKinds.SAFE_STATE,
    EventKinds.GAP,
    EventKinds.OUTAGE,
    EventKinds.DOSE_REVISED,
    EventKinds.REFILL,
    EventKinds.FRESH_VESSEL,
    EventKinds.INTERVENTION,
    "approval",
    EventKinds.END
  };

  private final RunSummary run;
  private final ListedRun listed;
  private final Optional<Path> archive;
  private final List<ChargedDose> charges;
  private final Map<String, Dosed> dosed;
  private final List<Entry> notable;

  public RunOverview(Journal journal, String id) {
    run = journal.summary(id);
    charges = ChargedDose.of(journal, id);
    notable = journal.landmarks(id, NOTABLE);
    journal.landmarks(id, EventKinds.START); // Refuses the run if that is damaged.
    dosed = RecordedDoses.of(journal, run);
    listed = new ListedRun(journal, run);
    archive = journal.archiveOf(id);
  }

  /** By pump. */
  Map<String, Dosed> dosed() {
    return dosed;
  }

  public ObjectNode json() {
    ObjectNode json = listed.json().setAll(listed.results());
    json.set("result", run.end().isObject() ? run.end() : null);
    Dosed.put(json, dosed);
    ArrayNode inDoubt = json.putArray("doses_in_doubt");
    charges.stream()
        .filter(ChargedDose::inDoubt)
        .forEach(
            charge ->
                inDoubt
                    .addObject()
                    .put("seq", charge.seq())
                    .put("device", charge.pump())
                    .put("ml", charge.ml()));
    ArrayNode timeline = json.putArray("timeline");
    notable.stream()
        .filter(entry -> !entry.kind().equals(EventKinds.END))
        .forEach(entry -> timeline.add(Exports.json(entry)));
    return json;
  }

  public List<String> summary() {
    JsonNode start = run.start();
    List<String> lines = new ArrayList<>();
    lines.add(
        "Run "
            + run.id()
            + ": "
            + run.outcome().toUpperCase(Locale.ROOT)
            + (run.end().has("reason") ? ", " + run.end().path("reason").asText() : ""));
    lines.add(
        "Bench '"
            + run.bench()
            + "', stage "
            + run.stage()
            + (run.simulated() ? ", seed " + start.path("seed").asText() : "")
            + ": "
            + ListedRun.task(run));
    lines.add(
        "Began "
            + start.path("at").asText().replaceFirst("\\.\\d+Z", "Z")
            + (start.has("version") ? " under labgate " + start.path("version").asText() : "")
            + "; attempts "
            + run.attempts()
            + ", events "
            + run.events());
    if (!listed.labels().equals(RunLabels.NONE)) {
      lines.add("Labels: " + listed.labels().describe());
    }
    JsonNode parameters = listed.json().path("parameters");
    if (!parameters.isEmpty()) {
      lines.add("Parameters: " + ListedRun.pairs(parameters));
    }
    archive.ifPresent(where -> lines.add("Its readings and decisions are archived in " + where));
    if (!listed.text("rerun_of").isEmpty()) {
      lines.add("It repeats run " + listed.text("rerun_of"));
    }
    if (!run.fallback().isEmpty()) {
      lines.add("THE RULE AGENT FINISHED THIS RUN, since " + run.fallback());
    }
    Target target = RecordedTask.target(start);
    if (!target.isEmpty()) {
      lines.add("Target: " + target.text(new Bands(Double.NaN, Double.NaN, Double.NaN)));
    }
    if (run.end().has("final")) {
      lines.add(
          "At the end: "
              + ListedRun.pairs(run.end().path("final"))
              + "; decisions "
              + run.end().path("steps").asText()
              + ", vetoes "
              + run.end().path("vetoes").asText());
    }
    lines.addAll(lines(dosed));
    listed.recorded().forEach(result -> lines.add("Recorded: " + result.describe()));
    return lines;
  }

  /** A line for each pump that has dosed. */
  public static List<String> lines(Map<String, Dosed> dosed) {
    return dosed.entrySet().stream()
        .map(pump -> "Dosed: " + pump.getKey() + " " + pump.getValue().describe())
        .toList();
  }

  /** The first and the last of a long one, {@code most} in all. */
  public Table timeline(int most) {
    Table table = Table.of("Timeline", "", "Event", "Time (s)", "Kind", "What");
    int skipped = notable.size() - most;
    for (int i = 0; i < notable.size(); i++) {
      Entry entry = notable.get(i);
      if (i < most / 2 || i >= most / 2 + skipped) {
        table.add(
            String.valueOf(entry.seq()),
            String.format(Locale.ROOT, "%.1f", entry.seconds()),
            entry.kind(),
            what(entry));
      } else if (i == most / 2) {
        table.add("", "", "", "(" + skipped + " more; the export has them all)");
      }
    }
    return table;
  }

  private static String what(Entry entry) {
    return switch (entry.kind()) {
      case EventKinds.ATTEMPT ->
          "number "
              + entry.text("number")
              + (entry.text("operator").isEmpty() ? "" : ", approved by " + entry.text("operator"))
              + (entry.body().has("checkpoint")
                  ? ", from event " + entry.body().at("/checkpoint/seq").asText()
                  : "");
      case EventKinds.DOSE_REVISED ->
          entry.text("device") + ": the dose comes to " + Dosed.read(entry.body()).describe();
      case EventKinds.INTERVENTION -> Json.bind(entry.body(), Intervention.class).describe();
      case EventKinds.END -> entry.text("outcome") + ": " + entry.text("reason");
      case EventKinds.ALARM ->
          entry.text("state") + ": " + entry.text("message") + " [" + entry.text("rule") + "]";
      case EventKinds.TRIP, EventKinds.HOLD ->
          entry.text("reason") + " [" + entry.text("rule") + "]";
      case EventKinds.HOLD_ENDED -> entry.text("source") + ", after " + entry.text("for_s") + " s";
      case EventKinds.KEPT ->
          entry.body().path("outputs").isEmpty()
              ? "nothing"
              : ListedRun.pairs(entry.body().path("outputs"));
      case EventKinds.SAFE_STATE ->
          entry.body().path("unconfirmed").isEmpty()
              ? "confirmed"
              : "NOT CONFIRMED for " + entry.body().path("unconfirmed");
      default -> ListedRun.pairs(entry.body());
    };
  }
}
