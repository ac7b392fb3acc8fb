package dev.labgate.internal.journal.recording;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.labgate.api.Clock;
import dev.labgate.api.Connection;
import dev.labgate.api.Scheduler;
import dev.labgate.api.bench.Bench;
import dev.labgate.api.bench.Setting;
import dev.labgate.interlock.Interlock;
import dev.labgate.internal.agent.Agent;
import dev.labgate.internal.agent.Briefing;
import dev.labgate.internal.agent.Resumable;
import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.files.Json;
import dev.labgate.internal.journal.Entry;
import dev.labgate.internal.journal.EventKinds;
import dev.labgate.internal.journal.Journal;
import dev.labgate.internal.journal.RunSummary;
import dev.labgate.internal.journal.RunWriter;
import dev.labgate.internal.journal.Secrets;
import dev.labgate.internal.journal.format.RecordedTask;
import dev.labgate.internal.journal.plot.RunPlot;
import dev.labgate.internal.loop.InterlockWiring;
import dev.labgate.internal.loop.Plan;
import dev.labgate.internal.loop.RunResult;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One attempt at a run, as the journal takes it down. Give it the run's agent, plan and wiring. */
public final class Recording implements InterlockWiring, AutoCloseable {
  /** The source of the alarm that says that the journal cannot be written. */
  public static final String ALARM_SOURCE = "journal";

  private final RunWriter writer;
  private final @Nullable Recovery resumed;
  private volatile @Nullable InterlockRecorder recorder;

  private Recording(RunWriter writer, @Nullable Recovery resumed) {
    this.writer = writer;
    this.resumed = resumed;
  }

  public static Recording begin(
      Journal journal,
      String id,
      RecordedTask assignment,
      String operator,
      Secrets secrets,
      Clock clock) {
    JsonNode start = secrets.removedFrom(assignment.start(version()));
    RunSummary run = new RunSummary(id, start, MissingNode.getInstance(), RunSummary.RUNNING, 0, 0);
    RunWriter writer = journal.begin(id, start, pace(run), clock);
    writer.hide(secrets);
    writer.keep(new RunPlot(Briefing.quantitiesOf(assignment.bench())));
    writer.append(EventKinds.CONFIGURATION, assignment.configuration());
    return new Recording(writer, null).attempt(Json.object(), operator);
  }

  /** Goes on with a run. The clock must not be behind the run's last event. */
  public static Recording resume(
      Journal journal, Recovery recovery, String operator, Secrets secrets, Clock clock) {
    RunSummary run = recovery.run();
    RunPlot plot = RunPlot.of(journal, run, Briefing.quantitiesOf(recovery.assignment().bench()));
    RunWriter writer = journal.reopen(run, pace(run), clock);
    writer.hide(secrets);
    writer.keep(plot);
    ObjectNode body = Json.object().put("after", run.outcome());
    recovery
        .decision()
        .ifPresent(
            last ->
                body.putObject("checkpoint")
                    .put("seq", last.seq())
                    .put("sha256", Json.sha256(last.body()))
                    .set("state", last.body().get("checkpoint")));
    ChargedDose.totals(recovery.charges()).forEach(body.putObject("charged_ml")::put);
    ArrayNode inDoubt = body.putArray("doses_in_doubt");
    recovery.charges().stream()
        .filter(ChargedDose::inDoubt)
        .forEach(charge -> inDoubt.add(charge.seq()));
    return new Recording(writer, recovery).attempt(body, operator);
  }

  private Recording attempt(ObjectNode body, String operator) {
    body.put("number", writer.attempt())
        .put("at", Instant.now().toString())
        .put("operator", operator)
        .put("version", version())
        .put("java", Runtime.version().toString());
    if (!writer.commit(EventKinds.ATTEMPT, body).join()) {
      writer.close();
      throw new BadInput(
          "the run cannot be recorded, so it does not start: "
              + writer.shortfall().orElse("the disk failed"));
    }
    return this;
  }

  /** For events of other kinds. */
  public RunWriter writer() {
    return writer;
  }

  /** The agent, put back at its checkpoint if the run is resumed, with its decisions recorded. */
  public Agent around(Agent agent) {
    Entry checkpoint = resumed == null ? null : resumed.decision().orElse(null);
    if (checkpoint != null && agent instanceof Resumable resumable) {
      return BadInput.whenRefused(
          () -> {
            resumable.restore(checkpoint.body().path("checkpoint"));
            return new RecordedAgent(agent, writer);
          });
    }
    return new RecordedAgent(agent, writer);
  }

  /** Records what is done by hand, and counts on from the last decision if the run is resumed. */
  public Plan goOn(Plan plan, Bench bench) {
    plan.onByHand(
        done ->
            writer.append(
                EventKinds.BY_HAND,
                Json.object()
                    .put("name", done.name())
                    .put("ml", done.ml())
                    .put("at", Instant.now().toString())));
    if (resumed == null) {
      return plan;
    }
    plan.earlierAttempts(resumed.dosed(), resumed.vetoes());
    Entry checkpoint = resumed.decision().orElse(null);
    return checkpoint == null
        ? plan
        : plan.after(
            checkpoint.body().path("step").asInt() + 1,
            checkpoint.body().at("/seen/time_s").asDouble() + bench.number(Setting.PERIOD_S));
  }

  @Override
  public Interlock.Builder on(
      Bench bench, Scheduler scheduler, Map<String, Connection> connections) {
    InterlockRecorder tap = new InterlockRecorder(bench, scheduler, writer);
    recorder = tap;
    return Interlock.on(bench, tap, tap.gate(bench, connections));
  }

  @Override
  public void stepAside() {
    Objects.requireNonNull(recorder).stop();
  }

  /** Records the result and closes. Says what is missing from the journal, if anything is. */
  public Optional<String> end(ObjectNode document, RunResult result) {
    writer.append(
        EventKinds.END,
        document
            .deepCopy()
            .put("agent_failed", result.agentFailed())
            .put("at", Instant.now().toString()));
    writer.close();
    return writer.shortfall();
  }

  /** Without {@link #end}, the run reads as interrupted. */
  @Override
  public void close() {
    writer.close();
  }

  private static RunWriter.Pace pace(RunSummary run) {
    return run.simulated() ? RunWriter.Pace.SIMULATED : RunWriter.Pace.LIVE;
  }

  public static String version() {
    return Objects.requireNonNullElse(
        Recording.class.getPackage().getImplementationVersion(), "(unpackaged)");
  }
}
