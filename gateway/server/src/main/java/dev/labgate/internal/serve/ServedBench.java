package dev.labgate.internal.serve;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.labgate.api.Clock;
import dev.labgate.api.bench.Bench;
import dev.labgate.api.bench.Secret;
import dev.labgate.interlock.Event;
import dev.labgate.internal.files.Json;
import dev.labgate.internal.files.Stage;
import dev.labgate.internal.journal.EventKinds;
import dev.labgate.internal.journal.Journal;
import dev.labgate.internal.journal.Secrets;
import dev.labgate.internal.journal.format.EventBody;
import dev.labgate.internal.journal.format.EventJson;
import dev.labgate.internal.live.LiveBench;
import dev.labgate.internal.live.StoredInventory;
import dev.labgate.internal.notify.Notice;
import dev.labgate.internal.notify.RunNotifications;
import dev.labgate.internal.run.RunContext;
import dev.labgate.internal.service.Caller;
import dev.labgate.internal.session.Backend;
import dev.labgate.internal.session.BenchSession;
import dev.labgate.internal.sim.Fault;
import dev.labgate.internal.terminal.Terminal;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The parts of a served bench that last as long as the gateway, wired together. */
public final class ServedBench implements AutoCloseable {
  final Stage stage;
  final Bench bench;
  final Backend backend;
  final @Nullable PacedBackend simulation;

  final Secrets secrets;
  final LiveBench live;
  final BenchSnapshots snapshots;
  final ServeMetrics metrics;
  final EventPublisher events;
  final OperatorLog operatorLog;
  final BenchSession session;

  /** For runs, whose warnings become news and whose other output nobody reads. */
  final RunContext context;

  private final RunNotifications notifications;

  /** Reads the ledger and the latch, so hold a real bench first. Touches no device yet. */
  public ServedBench(RunContext given, Stage stage, Backend backend, Secret token)
      throws IOException {
    this.stage = stage;
    this.backend = backend;
    bench = given.file().atStage(stage).bench();
    simulation = backend instanceof PacedBackend simulated ? simulated : null;

    secrets = secrets(given, token);
    Clock clock = backend.scheduler();
    Journal.open(given.dataDir()).close(); // Refuses a journal that cannot be used.
    live =
        stage.drives()
            ? LiveBench.driving(given.dataDir(), bench, bench, backend)
            : LiveBench.simulated(bench, backend);
    session = live.session();
    snapshots = new BenchSnapshots(bench, stage, clock, System::nanoTime, session.inventory());
    metrics = new ServeMetrics(bench, stage.word());
    events = new EventPublisher(snapshots, metrics);
    context = given.heardBy(new Terminal(lines(false), lines(true), false, false));
    operatorLog =
        new OperatorLog(context.dataDir(), bench, stage.drives(), secrets, clock, events::note);
    notifications =
        new RunNotifications(
            context.file().supervision().recipients(),
            new Notice.Source(bench.name(), stage, ""),
            context.output());
    notifications.begin(operatorLog::note);
    context
        .file()
        .supervision()
        .recipients()
        .forEach(each -> each.warning(stage).ifPresent(context.output()::warn));
  }

  public static Secrets secrets(RunContext context, Secret token) {
    return Secrets.of(context.file().bench(), System.getenv())
        .and(context.file().supervision().secrets().stream().map(Secret::reveal).toList())
        .and(Secrets.unlessPlaceholder(token.reveal()));
  }

  public static UnaryOperator<String> hiding(Secrets secrets) {
    return text -> secrets.removedFrom(Json.object().put("reason", text)).path("reason").asText();
  }

  /** The text as any viewer may see it. */
  String shown(String text) {
    return hiding(secrets).apply(text);
  }

  /** So that a rerun can have it too. Its time is on the run's clock. */
  void noteFault(Fault fault) {
    operatorLog.note(EventKinds.FAULT, Json.object().put(EventKinds.FAULT, fault.toString()));
  }

  /** A run journals and tells of its own trips. Between runs, this does. */
  void see(Event event, boolean inRun) {
    if (!inRun) {
      notifications.see(event);
    }
    if (!inRun && event instanceof Event.Tripped tripped) {
      operatorLog.noteBetweenRuns(
          EventKinds.TRIP,
          Json.object()
              .put("rule", tripped.trip().rule())
              .put("source", tripped.trip().source())
              .put("reason", tripped.trip().reason()));
    } else if (!inRun && event instanceof Event.Reset) {
      EventBody body = EventJson.write(event);
      if (body != null) {
        operatorLog.noteBetweenRuns(body.kind(), body.json());
      }
    }
  }

  void tellOfVessel() {
    StoredInventory.describeVessel(session.inventory()).ifPresent(events::note);
  }

  RunNotifications notifications() {
    return notifications;
  }

  /** Journals and tells what somebody did. */
  void done(Caller caller, String what) {
    events.tell("operator", caller.name(), caller.name() + " " + what);
    ObjectNode body = Json.object().put("operator", caller.name()).put("did", what);
    operatorLog.note("operator", body.put("agent", caller.agent()));
  }

  @Override
  public void close() throws IOException {
    live.close();
    notifications.close().forEach(events::note);
    operatorLog.close();
    events.close();
  }

  private PrintStream lines(boolean told) {
    return new PrintStream(OutputStream.nullOutputStream(), false, StandardCharsets.UTF_8) {
      @Override
      public void print(@Nullable String line) {
        if (told && line != null) {
          events.note(line.strip().replaceFirst("^labgate: ", ""));
        }
      }
    };
  }
}
