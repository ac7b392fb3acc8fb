package dev.labgate.internal.staging;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.labgate.api.bench.Bench;
import dev.labgate.interlock.Event;
import dev.labgate.internal.approval.Approvals;
import dev.labgate.internal.calibration.CalibrationStatus;
import dev.labgate.internal.calibration.Calibrations;
import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.files.Json;
import dev.labgate.internal.files.Stage;
import dev.labgate.internal.journal.Journal;
import dev.labgate.internal.journal.RunWriter;
import dev.labgate.internal.journal.recording.Recording;
import dev.labgate.internal.live.ControlConnection;
import dev.labgate.internal.live.ControlSocket;
import dev.labgate.internal.live.LiveBench;
import dev.labgate.internal.loop.Ending;
import dev.labgate.internal.loop.Loop;
import dev.labgate.internal.loop.Plan;
import dev.labgate.internal.loop.RunResult;
import dev.labgate.internal.notify.Notice;
import dev.labgate.internal.notify.RunNotifications;
import dev.labgate.internal.recipe.OperatorInbox;
import dev.labgate.internal.stage.Anomalies;
import dev.labgate.internal.stage.Evidence;
import dev.labgate.internal.stage.OutputUse;
import dev.labgate.internal.terminal.RunReport;
import dev.labgate.internal.terminal.Terminal;
import java.io.IOException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * All that a run's stage adds to it: who approves, what ends it early, who is told, and its
 * evidence.
 */
public final class StageListener implements AutoCloseable {
  private final Stage stage;
  private final AgentOnBench candidate;
  private final Bench bench;
  private final Terminal output;
  private final RunReport report;
  private final RunNotifications notifications;
  private final ApprovalPolicy approvalPolicy;
  private final Anomalies anomalies = new Anomalies(this::onAnomaly);
  private final CompletableFuture<Loop> loop = new CompletableFuture<>();
  private List<String> unmet = List.of();
  private ArrayNode calibrations = JsonNodeFactory.instance.arrayNode();
  private final String options;
  private final OutputUse outputUse;
  private boolean aimed;

  /** {@code options} name the bench on a command line. */
  public StageListener(
      Stage stage, AgentOnBench candidate, String options, Terminal output, RunReport report) {
    this.stage = stage;
    this.candidate = candidate;
    this.bench = candidate.file().atStage(stage).bench();
    this.output = output;
    this.report = report;
    this.options = options;
    outputUse = new OutputUse(bench);
    notifications =
        new RunNotifications(
            candidate.file().supervision().recipients(),
            new Notice.Source(bench.name(), stage, report.runId()),
            output);
    approvalPolicy =
        new ApprovalPolicy(stage, candidate, bench, options, output, notifications, anomalies);
  }

  /** Has a simulation ask a person for its approvals, as a supervised run does. */
  public void attend() {
    approvalPolicy.attend();
  }

  /** Empty until the run has begun, and if it asks for none. */
  public Optional<Approvals> approvals() {
    return approvalPolicy.approvals();
  }

  /**
   * How many hazards are open. A shadow run drives nothing, so a flaw in their list does not stop
   * it.
   */
  public String hazardSummary() {
    try {
      return candidate.hazards().summary(options);
    } catch (BadInput flaw) {
      if (stage != Stage.SHADOW) {
        throw flaw;
      }
      return "Warning: " + flaw.getMessage();
    }
  }

  /** Refuses a run that may not start, and writes nothing. */
  public void requireFit() {
    unmet = StartChecks.check(stage, candidate, output);
  }

  /** Refuses a run that may not start, and shows what a supervised one has skipped. */
  public void admit() {
    requireFit();
    unmet.forEach(line -> output.say("Not yet met: " + line));
    if (stage.drives()) {
      ArrayNode list = JsonNodeFactory.instance.arrayNode();
      unmet.forEach(list::add);
      report.section("criteria_not_met", list, List.of());
      candidate.hazards().remember();
    }
    if (stage != Stage.SIMULATION) {
      nameCalibrations();
    }
  }

  /** A resumed run takes its approvals from the file as it is now, so a change must be told. */
  public void tellOfChangedApprovals() {
    try (Journal journal = Journal.read(candidate.dataDir())) {
      journal.landmarks(report.runId(), Readiness.OPENING).stream()
          .reduce((earlier, later) -> later)
          .map(opening -> opening.body().path("approvals"))
          .filter(before -> before.isTextual() && !before.asText().equals(approvalRules()))
          .ifPresent(
              before -> {
                String line =
                    "THE APPROVALS HAVE CHANGED since the last attempt, from "
                        + before.asText()
                        + " to "
                        + approvalRules()
                        + ".";
                output.say(line);
                report.note(line);
              });
    }
  }

  private String approvalRules() {
    return candidate.file().supervision().approvals().describe();
  }

  private void nameCalibrations() {
    List<CalibrationStatus> inForce =
        new Calibrations(candidate.dataDir(), bench).inForce(Instant.now());
    calibrations =
        new ObjectMapper().valueToTree(inForce.stream().map(CalibrationStatus::toJson).toList());
    inForce.forEach(
        standing -> standing.objection().ifPresent(why -> output.say("Warning: " + why)));
    List<String> named =
        inForce.stream()
            .filter(standing -> standing.calibration() != null)
            .map(standing -> "Used " + standing.describe())
            .toList();
    report.section(
        "calibrations",
        calibrations,
        named.isEmpty() && !inForce.isEmpty()
            ? List.of("No calibration is on record; see 'labgate calibrate'.")
            : named);
  }

  /** Call it once the journal is recording. What may block on a terminal goes to {@code slow}. */
  public void begin(
      Plan plan, RunWriter writer, boolean interlock, String operator, Executor slow) {
    ObjectNode opening =
        Evidence.opening(stage, candidate.agent(), candidate.bench(), writer.attempt());
    unmet.forEach(opening.put("interlock", interlock).putArray("criteria_not_met")::add);
    opening.put("approvals", approvalRules()).set("calibrations", calibrations);
    if (stage.drives()) {
      opening.set(HazardReview.JOURNALLED, Json.tree(candidate.hazards().acceptedSizes()));
    }
    writer.append(Readiness.OPENING, opening);
    notifications.begin(writer::append);
    plan.approval(approvalPolicy.begin(writer, operator, slow))
        .onStart(loop::complete)
        .onStep(anomalies::step)
        .onStep(step -> tellOfTakeOver())
        .onEnding(
            ending -> {
              anomalies.end();
              approvalPolicy.takeNoMore();
            });
  }

  /** Says whether the run has a task. A person is called to its questions, as to approvals. */
  public void aim(Plan plan, boolean hasTask, @Nullable OperatorInbox inbox) {
    aimed = hasTask;
    if (inbox != null && stage != Stage.SIMULATION) {
      plan.onStep(
          step ->
              inbox
                  .question()
                  .ifPresent(open -> notifications.question(open.number(), open.text())));
    }
  }

  /** For a run that has a bench to itself. Call it once the run has begun. */
  public void beatFor(LiveBench live) {
    notifications.beatFor(live);
  }

  /** Takes the interlock's events, and never blocks. */
  public void see(Event event) {
    notifications.see(event);
    anomalies.accept(event);
    outputUse.accept(event);
    if (stage == Stage.SIMULATION
        && event instanceof Event.Alarmed alarmed
        && alarmed.alarm().source().equals(Recording.ALARM_SOURCE)) {
      // A real bench is worth waiting for the disk. A simulation would only count vetoes.
      end(Ending.failed(alarmed.alarm().message()));
    }
  }

  /** What the run's socket takes for its stage. Call it once the run has begun. */
  public Map<String, ControlSocket.Handler> handlers() {
    Map<String, ControlSocket.Handler> handlers = new HashMap<>(approvalPolicy.handlers());
    if (stage == Stage.SHADOW) {
      handlers.put(ControlSocket.STOP, (request, line) -> standAside(line));
    }
    return handlers;
  }

  /** {@code safe} is whether the true state kept the envelope; null if that is not known. */
  public void finish(RunResult run, @Nullable Boolean safe) {
    approvalPolicy.finish(report);
    ObjectNode closing = Evidence.closing(run, safe, aimed, anomalies.first());
    closing.put(Evidence.WORKED_S, outputUse.seen() ? Math.rint(run.durationS()) : 0);
    if (!anomalies.fallback().isEmpty()) {
      closing.put(Evidence.TAKEN_OVER, true);
    }
    report.section(Readiness.CLOSING, closing, List.of());
    if (stage == Stage.SHADOW) {
      report.note("This was a shadow run: no command reached a device, and no trip is latched.");
    }
    notifications.finish(run).forEach(report::note);
  }

  /** Does {@link LiveBench#stay} after {@link #finish}, with notifications and heartbeats again. */
  public List<String> stay(LiveBench live, List<String> atEnd, Consumer<Event> printer) {
    notifications.begin((kind, body) -> {});
    notifications.beatFor(live);
    live.session().afterRun(printer.andThen(notifications::see));
    List<String> unconfirmed = live.stay(atEnd).orElse(List.of("any device"));
    notifications.stayEnded(live.leftOn().keySet(), unconfirmed);
    return unconfirmed;
  }

  @Override
  public void close() {
    approvalPolicy.close();
    notifications.close();
  }

  /** An autonomous run stops at it, and says that instead. */
  private void tellOfTakeOver() {
    if (stage != Stage.AUTONOMOUS && !anomalies.fallback().isEmpty()) {
      notifications.takeOver(anomalies.fallback());
    }
  }

  private void onAnomaly(String anomaly) {
    if (stage == Stage.AUTONOMOUS) {
      end(Ending.failed("stopped for a person to look: " + anomaly));
      notifications.anomaly(anomaly);
    }
  }

  /** A shadow's safe state stops nothing real, so the caller must go to the devices itself. */
  private void standAside(ControlConnection line) throws IOException {
    end(new Ending(Ending.Kind.CANCELLED, "the real bench was given an emergency stop"));
    line.send(
        ControlConnection.message("error")
            .put("reason", "it is a shadow run, which drives no device"));
  }

  /** Ends the run, as soon as it has begun. */
  public void end(Ending ending) {
    var unused = loop.thenAccept(running -> running.end(ending));
  }
}
