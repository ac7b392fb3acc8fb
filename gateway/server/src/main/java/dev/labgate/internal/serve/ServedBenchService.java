package dev.labgate.internal.serve;

import com.fasterxml.jackson.databind.JsonNode;
import dev.labgate.api.Clock;
import dev.labgate.api.bench.Device;
import dev.labgate.api.bench.Setting;
import dev.labgate.interlock.Verdict;
import dev.labgate.internal.agent.Action;
import dev.labgate.internal.agent.Target;
import dev.labgate.internal.approval.ApprovalAnswer;
import dev.labgate.internal.approval.ApprovalRequest;
import dev.labgate.internal.approval.Approvals;
import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.files.Names;
import dev.labgate.internal.files.Numbers;
import dev.labgate.internal.journal.recording.DoseLedger;
import dev.labgate.internal.live.LiveBench;
import dev.labgate.internal.live.SessionCalls;
import dev.labgate.internal.live.Shutdown;
import dev.labgate.internal.recipe.OperatorInbox;
import dev.labgate.internal.run.RecipeRun;
import dev.labgate.internal.run.RunRequest;
import dev.labgate.internal.service.BenchService;
import dev.labgate.internal.service.Caller;
import dev.labgate.internal.service.CommandResult;
import dev.labgate.internal.service.FeedEvent;
import dev.labgate.internal.service.Health;
import dev.labgate.internal.service.RecentData;
import dev.labgate.internal.service.Refusal;
import dev.labgate.internal.service.RunChoices;
import dev.labgate.internal.service.Snapshot;
import dev.labgate.internal.service.StartRequest;
import dev.labgate.internal.sim.Fault;
import dev.labgate.internal.staging.HazardReview;
import dev.labgate.internal.terminal.RunText;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the API can ask of the bench under {@code serve}, on a simulator or on real devices. */
public final class ServedBenchService implements BenchService {
  private static final long RESET_S = 12;
  private static final long ENDING_S = 25;

  private final ServedBench servedBench;
  private final AllowedAgents allowedAgents;
  private final ServedRuns servedRuns;
  private final ManualCommands manualCommands;
  private final PendingRequests waiting;
  private final Reruns reruns;
  private final RetainedState retainedState;
  private final AtomicLong stops = new AtomicLong();

  public ServedBenchService(ServedBench servedBench, AllowedAgents allowedAgents) {
    this.servedBench = servedBench;
    this.allowedAgents = allowedAgents;
    servedRuns = new ServedRuns(servedBench, allowedAgents, this::refresh);
    manualCommands =
        new ManualCommands(
            servedBench.bench,
            servedBench.context.file().supervision().approvals(),
            servedBench.snapshots,
            servedBench.session,
            servedBench.operatorLog,
            work -> servedRuns.alone(true, () -> work.apply(servedRuns.active() != null)),
            servedBench.events::note);
    waiting = new PendingRequests(servedBench, manualCommands, servedRuns::active);
    reruns = new Reruns(servedBench, allowedAgents);
    retainedState = new RetainedState(this::snapshot, servedBench.events::note);
    servedBench.events.alsoTell(
        (event, inRun) -> {
          manualCommands.see(event, inRun);
          servedBench.see(event, inRun);
        },
        this::refresh);
  }

  /** Begins to watch the bench. */
  public void open() {
    servedBench.session.watch(servedBench.events).join();
    servedBench.tellOfVessel();
    servedRuns.recall();
    servedBench.notifications().beatFor(servedBench.live);
    waiting.start();
    retainedState.start(servedBench.context.file().supervision().recipients(), servedBench.stage);
  }

  /** Ends the run, and then does as {@link LiveBench#finish}. */
  public Optional<List<String>> close() {
    servedRuns.close(Shutdown.REASON, ENDING_S);
    Optional<List<String>> safe = servedBench.live.finish();
    safe.ifPresent(servedBench.notifications()::endBeats);
    waiting.close();
    manualCommands.startAfresh();
    reruns.close();
    retainedState.close();
    return safe;
  }

  ServedRuns runs() {
    return servedRuns;
  }

  long stops() {
    return stops.get();
  }

  PendingRequests waiting() {
    return waiting;
  }

  Optional<RecipeRun> recipe() {
    return Optional.ofNullable(servedRuns.active()).map(ServedRun::recipe);
  }

  Optional<OperatorInbox> inbox() {
    return Optional.ofNullable(servedRuns.active()).map(ServedRun::inbox);
  }

  @Override
  public Snapshot snapshot() {
    ServedRun run = servedRuns.latest();
    boolean active = run != null && !run.finished().isDone();
    BenchSnapshots.Doing doing =
        new BenchSnapshots.Doing(
            active,
            run == null ? servedRuns.interrupted() : run.describe(),
            run != null && active ? run.target() : Target.NONE,
            waiting.approvals(),
            waiting.question());
    return servedBench.snapshots.snapshot(
        servedBench.session, doing, servedBench.events.feed().seq(), servedBench.simulation);
  }

  @Override
  public RecentData recent(double afterS, int mostPoints) {
    return new RecentData(
        servedBench.events.chart().after(afterS, mostPoints),
        servedBench.events.feed().marks(afterS));
  }

  @Override
  public Subscription subscribe(long afterSeq, Consumer<FeedEvent> listener) {
    return servedBench.events.feed().subscribe(afterSeq, listener);
  }

  @Override
  public RunChoices menu() {
    return allowedAgents.menu();
  }

  @Override
  public JsonNode assessment() {
    return new HazardReview(servedBench.context.file(), servedBench.context.dataDir()).json();
  }

  @Override
  public String metrics() {
    return servedBench.metrics.scrape(snapshot());
  }

  @Override
  public Health health() {
    return servedBench.snapshots.health(servedBench.session);
  }

  @Override
  public String start(StartRequest order, Caller caller) {
    return start(order, caller, id -> {});
  }

  String start(StartRequest order, Caller caller, Consumer<String> beforeRecord) {
    String id = servedRuns.start(allowedAgents.request(order), caller, beforeRecord);
    afresh();
    return id;
  }

  @Override
  public String resume(String runId, Caller caller) {
    String id = servedRuns.resume(runId, caller);
    afresh();
    return id;
  }

  @Override
  public String rerun(String runId, StartRequest changes, Caller caller) {
    return reruns.run(runId, changes);
  }

  @Override
  public String rehearse(StartRequest order, Caller caller) {
    return reruns.rehearse(order, caller);
  }

  @Override
  public void pause(Caller caller) {
    servedRuns.underway().pause(true, caller.name());
    servedBench.done(caller, "paused the run");
  }

  @Override
  public void proceed(Caller caller) {
    if (servedBench.stage.drives()) {
      caller.requirePerson();
    }
    servedRuns.underway().pause(false, caller.name());
    servedBench.done(caller, "let the run go on");
  }

  @Override
  public void changeStep(@Nullable String step, @Nullable String time, Caller caller) {
    caller.requirePerson();
    RecipeRun recipe = servedRuns.underway().recipe();
    if (recipe == null) {
      throw new BadInput("the run follows no recipe");
    }
    String label = recipe.change(step, time, caller.name());
    servedBench.done(caller, (time == null ? "skipped step " : "lengthened step ") + label);
  }

  @Override
  public void cancel(Caller caller) {
    ServedRun run = servedRuns.underway();
    servedBench.done(caller, "cancelled the run");
    run.cancel("cancelled by " + caller.name());
  }

  @Override
  public CommandResult check(Action action) {
    return manualCommands.check(action);
  }

  @Override
  public CommandResult send(Action action, Caller caller) {
    CommandResult ruling = manualCommands.send(action, caller);
    servedBench.events.tell(
        "operator", caller.name(), caller.name() + " gave a manual command: " + ruling.result());
    refresh();
    return ruling;
  }

  @Override
  public void stop(Caller caller) {
    stops.incrementAndGet();
    servedBench.session.emergencyStop(SessionCalls.stopBy(caller.name()));
  }

  @Override
  public List<String> acknowledge(Caller caller) {
    caller.requirePerson();
    List<String> seen = servedBench.snapshots.acknowledge();
    servedBench.session.interlock().acknowledge(caller.name());
    if (!seen.isEmpty()) {
      servedBench.done(caller, "acknowledged " + RunText.count(seen.size(), "alarm", "alarms"));
    }
    servedBench.live.status(); // So that the next snapshot shows it.
    return seen;
  }

  @Override
  public void reset(Caller caller) {
    caller.requirePerson();
    CompletableFuture<Verdict> answer = new CompletableFuture<>();
    servedBench.session.reset(caller.name(), CompletableFuture.completedFuture(true), answer);
    try {
      // The interlock may first watch the bench for some seconds.
      if (BoundedWait.fromInterlock(RESET_S, answer, caller) instanceof Verdict.Veto veto) {
        throw Refusal.conflict("not reset: " + veto.reason());
      }
    } finally {
      // A reset that was given up on must not happen later, with nobody looking.
      answer.cancel(false);
    }
    afresh();
    String advice = servedBench.session.unproved().advice();
    if (!advice.isEmpty()) {
      servedBench.events.note(advice);
    }
    servedBench.session.latchFailure().ifPresent(servedBench.events::note);
  }

  @Override
  public void decide(String approvalId, boolean approved, Caller caller) {
    caller.requirePerson();
    for (Approvals inbox : waiting.inboxes().toList()) {
      ApprovalRequest open = inbox.waiting().orElse(null);
      if (open != null && open.binding().id().equals(approvalId)) {
        Optional<String> refused =
            inbox.answer(ApprovalAnswer.of(open.binding(), approved, caller.name()));
        refresh();
        if (refused.isPresent()) {
          throw Refusal.conflict("the answer was not taken: " + refused.get());
        }
        String word = approved ? " approved: " : " rejected: ";
        servedBench.events.tell(
            "approval", caller.name(), caller.name() + word + open.operation().describe());
        return;
      }
    }
    throw new Refusal(
        Refusal.Kind.NOT_FOUND,
        "no approval " + Names.quote(approvalId) + " waits; one expires, and is answered once");
  }

  @Override
  public void answer(int question, boolean yes, Caller caller) {
    caller.requirePerson();
    if (inbox().filter(inbox -> inbox.answer(question, yes, caller.name())).isEmpty()) {
      throw new Refusal(Refusal.Kind.NOT_FOUND, "the question is no longer open");
    }
    servedBench.done(caller, "answered " + (yes ? "yes" : "no"));
    refresh();
  }

  @Override
  public void refill(String pump, double ml, Caller caller) {
    caller.requirePerson();
    Device device = RefillChecks.pump(servedBench.bench, pump);
    double missingMl = RefillChecks.missingMl(device, ml);
    betweenRuns(
        caller,
        () -> {
          if (servedBench.stage.drives()) {
            DoseLedger.refill(
                servedBench.context.dataDir(),
                servedBench.bench,
                device.name(),
                missingMl,
                caller.name());
          }
          PacedBackend simulation = servedBench.simulation;
          double leftMl = device.number(Setting.BOTTLE_ML) - missingMl;
          if (simulation != null) {
            simulation.scheduler().execute(() -> simulation.refill(device.name(), leftMl));
          }
          return servedBench.session.refill(device.name(), missingMl);
        });
    servedBench.events.tell(
        "operator", caller.name(), caller.name() + " refilled " + device.name());
  }

  @Override
  public void freshVessel(Caller caller) {
    caller.requirePerson();
    changeOver(
        caller,
        () -> {
          if (servedBench.stage.drives()) {
            DoseLedger.freshVessel(servedBench.context.dataDir(), servedBench.bench, caller.name());
          }
          servedRuns.forget();
        },
        () -> {
          if (servedBench.simulation != null) {
            servedBench.simulation.freshVessel();
          }
          servedBench.session.freshVessel();
        });
    servedBench.events.tell("operator", caller.name(), caller.name() + " recorded a fresh vessel");
  }

  @Override
  public void inject(String text, Caller caller) {
    PacedBackend simulation = simulation();
    Fault fault =
        RunRequest.fault(
            text.contains("@") ? text : text.replaceFirst("=|$", "@0s$0"), servedBench.bench);
    simulation.inject(fault);
    servedBench.events.tell("fault", fault.device(), caller.name() + " injected " + text.strip());
    ServedRun run = servedRuns.active();
    if (run != null) {
      long nanos = simulation.scheduler().nanos() - run.originNanos();
      servedBench.noteFault(fault.at(Math.floor(Clock.toSeconds(nanos) + fault.atSeconds())));
    }
  }

  @Override
  public void renew(Caller caller) {
    PacedBackend simulation = simulation();
    changeOver(
        caller,
        servedRuns::forget,
        () -> {
          simulation.renew();
          servedBench.session.forget();
          servedBench.snapshots.acknowledge();
        });
    servedBench.done(caller, "started the simulation afresh");
  }

  @Override
  public void setSpeed(double speed, Caller caller) {
    simulation().setSpeed(speed);
    servedBench.events.tell(
        "operator", caller.name(), caller.name() + " set the speed to " + Numbers.plain(speed));
  }

  /** An interlock is told of the vessel as it starts, so another vessel takes a new one. */
  private void changeOver(Caller caller, Runnable before, Runnable betweenInterlocks) {
    betweenRuns(
        caller,
        () -> {
          before.run();
          return servedBench.session.restart(betweenInterlocks);
        });
  }

  private void betweenRuns(Caller caller, Supplier<CompletableFuture<Boolean>> change) {
    servedRuns.alone(
        false,
        () -> {
          servedBench.operatorLog.settle();
          caller.confirm();
          return BoundedWait.fromInterlock(ServedRuns.HANDOVER_S, change.get());
        });
    afresh();
    servedBench.live.status(); // So that the next snapshot shows it.
  }

  private void afresh() {
    manualCommands.startAfresh();
    refresh();
  }

  private void refresh() {
    waiting.refresh();
  }

  private PacedBackend simulation() {
    if (servedBench.simulation == null) {
      throw Refusal.conflict("this is for a simulation, and the bench is real");
    }
    return servedBench.simulation;
  }
}
