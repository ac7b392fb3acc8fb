package dev.labgate.internal.history;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.labgate.internal.agent.Briefing;
import dev.labgate.internal.files.BenchFile;
import dev.labgate.internal.files.Json;
import dev.labgate.internal.journal.Entry;
import dev.labgate.internal.journal.EventKinds;
import dev.labgate.internal.journal.Journal;
import dev.labgate.internal.journal.RunSummary;
import dev.labgate.internal.journal.format.RecordedTask;
import dev.labgate.internal.report.Text;
import dev.labgate.internal.rig.Rig;
import dev.labgate.internal.sim.Fault;
import dev.labgate.internal.sim.PlantOptions;
import dev.labgate.internal.sim.Truth;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The vessel with which a rerun begins: as near as the journal allows to what the run began with.
 *
 * @param file the run's bench, with a plant that starts there
 * @param same whether nothing of the run's start is known to be lost
 * @param text says so, or what is lost
 */
public record RerunStart(BenchFile file, boolean same, String text) {
  // Readings this near to the bench file's vessel differ from it only by the probes' errors.
  private static final double SAME_C = 0.5;
  private static final double SAME_PH = 0.1;

  private static final String AS_DECLARED = "It begins with the vessel of the bench file";

  /** {@code file} is the run's own, as the journal has it. */
  public static RerunStart of(Journal journal, RunSummary run, BenchFile file) {
    boolean served =
        journal.landmarks(run.id(), EventKinds.ATTEMPT).stream()
            .limit(1)
            .anyMatch(attempt -> !attempt.text("operator").isEmpty());
    // Any other simulation has a vessel of its own.
    if (run.simulated() && !served) {
      return new RerunStart(file, true, "It begins with the same vessel as the run did.");
    }
    Entry first = firstDecision(journal, run.id());
    if (first == null) {
      return lost(file, "the run has no readings");
    } else if (journal.landmarks(run.id(), EventKinds.FAULT).stream()
        .anyMatch(
            fault -> Fault.parse(fault.text(EventKinds.FAULT)).atSeconds() <= first.seconds())) {
      return lost(file, "a fault may have falsified the run's first readings");
    }
    return from(first.body().path("seen"), file);
  }

  /** Those that the run was started with, and those that were injected into it. */
  public static List<String> faults(Journal journal, String runId, RecordedTask asked) {
    return Stream.concat(
            asked.faults().stream(),
            journal.landmarks(runId, EventKinds.FAULT).stream()
                .map(entry -> entry.text(EventKinds.FAULT)))
        .distinct()
        .toList();
  }

  private static RerunStart from(JsonNode seen, BenchFile file) {
    Truth fresh =
        new Rig(file.bench(), 1, PlantOptions.of(file.plant().spec())).simulator().truth();
    ObjectNode start = Json.object();
    List<String> words = new ArrayList<>();
    if (differs(seen.path("temperature_c"), fresh.temperatureC(), SAME_C)
        || differs(seen.path("bath_c"), fresh.temperatureC(), SAME_C)) {
      Stream.of("temperature_c", "bath_c")
          .filter(seen::hasNonNull)
          .forEach(key -> start.set(key, seen.get(key)));
      words.add(Text.number(seen.path("temperature_c").asDouble(fresh.temperatureC()), 3) + " °C");
    }
    // Warming moves the pH too, so a warm start states it.
    if (differs(seen.path("ph"), fresh.ph(), start.isEmpty() ? SAME_PH : 0)) {
      start.set("ph", seen.get("ph"));
      words.add("pH " + Text.number(seen.path("ph").asDouble(), 3));
    }
    if (seen.path("stir_rpm").asDouble() > 0 && seen.path("stir_setpoint_rpm").asDouble() > 0) {
      start.set("stir_rpm", seen.get("stir_setpoint_rpm"));
      words.add(Text.number(start.path("stir_rpm").asDouble(), 4) + " rpm");
    }
    String where = String.join(", ", words);
    if (start.isEmpty()) {
      return new RerunStart(
          file, true, AS_DECLARED + ", with which the run's first readings agree.");
    } else if (!Briefing.physical(file.bench())) {
      return lost(file, "the run began at " + where + ", and this bench has no physics");
    }
    return new RerunStart(
        file.playedBy(file.plant().starting(start, file.bench())),
        false,
        "It begins at "
            + where
            + ", as the run did. The journal does not have the rest of that start, such as the"
            + " volume and what the bottles held, which are as in the bench file.");
  }

  private static RerunStart lost(BenchFile file, String why) {
    return new RerunStart(
        file, false, AS_DECLARED + ". The run's own start cannot be had: " + why + ".");
  }

  private static boolean differs(JsonNode reading, double declared, double by) {
    return reading.isNumber() && Math.abs(reading.asDouble() - declared) > by;
  }

  private static @Nullable Entry firstDecision(Journal journal, String id) {
    List<Entry> found = new ArrayList<>();
    journal.scanWhile(id, 1, EventKinds.DECISION::equals, entry -> !found.add(entry));
    return found.isEmpty() ? null : found.get(0);
  }
}
