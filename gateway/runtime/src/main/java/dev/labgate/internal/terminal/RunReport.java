package dev.labgate.internal.terminal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.labgate.api.bench.Bench;
import dev.labgate.interlock.Hazard;
import dev.labgate.interlock.Trip;
import dev.labgate.internal.agent.AgentJson;
import dev.labgate.internal.agent.Briefing;
import dev.labgate.internal.agent.State;
import dev.labgate.internal.agent.Target;
import dev.labgate.internal.agent.Values;
import dev.labgate.internal.files.Durations;
import dev.labgate.internal.files.Json;
import dev.labgate.internal.files.MissingKey;
import dev.labgate.internal.inventory.Dosed;
import dev.labgate.internal.journal.RunLabels;
import dev.labgate.internal.loop.Ending;
import dev.labgate.internal.loop.PastHold;
import dev.labgate.internal.loop.RunResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What is said before and after a run: a summary for a chemist, and the same as JSON. */
public final class RunReport {

  private final Terminal output;
  private final String title;
  private final Target target;
  private final Bench bench;
  private final ObjectNode json = Json.object();
  private final List<String> truthLines = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private final List<String> closingLines = new ArrayList<>();
  private final List<String> opening = new ArrayList<>();
  private String aim = "";
  private RunLabels labels = RunLabels.NONE;

  public RunReport(
      Terminal output, String id, Bench bench, String stage, String agent, Target target) {
    this.output = output;
    this.title = "Bench '" + bench.name() + "', stage " + stage + ", agent " + agent;
    this.target = target;
    this.bench = bench;
    json.put("run_id", id);
    json.put("bench", bench.name()).put("stage", stage).put("agent", agent);
    json.set("target", AgentJson.target(target));
    if (!target.isEmpty()) {
      json.set("band", AgentJson.band(target, Briefing.of(bench)));
    }
  }

  /** A run is not done while an output may still be on. */
  public static int exitCode(RunResult run) {
    return switch (run.ending().kind()) {
      case SUCCEEDED -> run.unconfirmed().isEmpty() ? ExitCode.DONE : ExitCode.MISSED;
      case FAILED, CANCELLED -> ExitCode.MISSED;
      case TRIPPED -> ExitCode.TRIPPED;
      case UNREACHABLE -> ExitCode.UNREACHABLE;
    };
  }

  public void heading(String details, List<Hazard> hazards, String hazardSummary) {
    opening.add(title + ", " + details);
    opening.add(
        !aim.isEmpty()
            ? aim
            : "Target: "
                + (target.isEmpty()
                    ? "none; the run lasts until its time limit"
                    : target.describe()));
    if (!labels.equals(RunLabels.NONE)) {
      opening.add("Labels: " + labels.describe());
    }
    opening.forEach(output::say);
    Map<String, @Nullable Double> assumed = MissingKey.assumptions(bench);
    assumed.forEach(json.putObject("assumed")::put);
    MissingKey.describe(assumed)
        .ifPresent(
            line -> {
              opening.add(line);
              output.say(line);
            });
    json.set("hazards", Json.tree(hazards));
    output.say(hazardSummary);
    output.say("");
  }

  /** Says what the run is to do, in place of a target. */
  public void aim(String line) {
    aim = line;
  }

  public void goal(String text) {
    aim("Goal: " + text);
    json.put("goal", text);
  }

  public void labels(RunLabels given, @Nullable String rerunOf) {
    labels = given;
    json.put("rerun_of", rerunOf).setAll(given.json());
  }

  /** Adds a key to the JSON, and lines after the summary. */
  public void section(String key, JsonNode value, List<String> lines) {
    json.set(key, value);
    closingLines.addAll(lines);
  }

  /** The lines that were said first: the run, its aim, and what was assumed. */
  public List<String> opening() {
    return opening;
  }

  public ObjectNode json() {
    return json;
  }

  public String runId() {
    return json.path("run_id").asText();
  }

  public void approvedBy(String operator) {
    json.put("operator", operator);
  }

  public void note(String note) {
    notes.add(note);
  }

  public void truth(long seed, TruthReport truth) {
    json.put("seed", seed).set("truth", truth.json());
    truth.rows().forEach((label, text) -> truthLines.add(row(label, text)));
  }

  /** What a simulation's true state did; empty for a real run. */
  public List<String> truthLines() {
    return truthLines;
  }

  /** Ends a run that never began. */
  public int refuseLatched(List<Trip> trips, String resetCommand) {
    String reason = "a trip is latched on this bench. Once its cause is gone: " + resetCommand;
    json.put("outcome", Ending.Kind.TRIPPED.text())
        .put("reason", reason)
        .put("steps", 0)
        .put("vetoes", 0);
    json.set(
        "final",
        AgentJson.state(new State(Values.unknown(Briefing.quantitiesOf(bench)), null, true)));
    json.set("trips", Json.tree(trips));
    output.json(json);
    trips.forEach(trip -> output.warn("Trip: " + RunText.trip(trip)));
    output.warn("labgate: " + reason);
    return ExitCode.TRIPPED;
  }

  public int print(RunResult run) {
    output.json(document(run)); // First, since standard error may be the stream that is blocked.
    output.say("");
    if (run.ending().kind() == Ending.Kind.UNREACHABLE) {
      output.warn("labgate: the run did not start, since these devices could not be reached:");
      run.unreachable().forEach((device, why) -> output.warn("  " + device + ": " + why));
    } else {
      summarise(run);
    }
    output.say(row("Safe state", RunText.safeState(run.unconfirmed())));
    if (!run.kept().isEmpty()) {
      output.say(row("Kept on", RunText.kept(run.kept())));
    }
    output.say(row("Journal", "run " + runId()));
    closingLines.forEach(output::say);
    notes.forEach(output::say);
    return exitCode(run);
  }

  private void summarise(RunResult run) {
    output.say(
        run.ending().kind().name()
            + " after "
            + Durations.describe(run.durationS())
            + ": "
            + run.ending().message());
    if (!target.isEmpty()) {
      output.say(row("Target", target.describe()));
    }
    output.say(row("Measured", RunText.state(run.finalState())));
    truthLines.forEach(output::say);
    if (!run.dosed().isEmpty()) {
      output.say(row("Dosed", Dosed.describe(run.dosed())));
    }
    output.say(
        row(
            "Agent",
            RunText.count(run.steps(), "decision", "decisions")
                + ", "
                + RunText.count(run.vetoes(), "veto", "vetoes")));
    if (!run.holds().isEmpty()) {
      output.say(
          row(
              "Holds",
              run.holds().size()
                  + ", the longest for "
                  + Durations.describe(
                      run.holds().stream().mapToDouble(PastHold::forS).max().orElse(0))
                  + ": "
                  + run.holds().stream()
                      .map(past -> past.hold().source())
                      .distinct()
                      .collect(Collectors.joining(", "))));
    }
    run.trips().forEach(trip -> output.say(row("Trip", RunText.trip(trip))));
    run.alarms().stream()
        .filter(
            alarm ->
                run.trips().stream()
                    .noneMatch(
                        trip ->
                            trip.rule().equals(alarm.rule())
                                && trip.source().equals(alarm.source())))
        .forEach(
            alarm ->
                output.say(row(alarm.active() ? "Alarm" : "Past alarm", RunText.alarm(alarm))));
  }

  public ObjectNode document(RunResult run) {
    Ending.Kind kind = run.ending().kind();
    json.put("outcome", (kind == Ending.Kind.UNREACHABLE ? Ending.Kind.FAILED : kind).text())
        .put("reason", run.ending().message());
    json.put("duration_s", run.durationS()).put("steps", run.steps()).put("vetoes", run.vetoes());
    json.set("final", AgentJson.state(run.finalState()));
    json.set("trips", Json.tree(run.trips()));
    json.set("alarms", Json.tree(run.alarms()));
    ArrayNode holds = json.putArray("holds");
    for (PastHold past : run.holds()) {
      holds.add(
          ((ObjectNode) Json.tree(past.hold()))
              .put("from_s", past.fromS())
              .put("for_s", past.forS()));
    }
    Dosed.put(json, run.dosed());
    run.unconfirmed().forEach(json.putArray("unconfirmed")::add);
    run.kept().forEach(json.putObject("kept")::put);
    run.unreachable().forEach(json.putObject("unreachable")::put);
    notes.forEach(json.putArray("notes")::add);
    return json;
  }

  private static String row(String label, String text) {
    return String.format(Locale.ROOT, "  %-12s%s", label, text);
  }
}
