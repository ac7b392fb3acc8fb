package dev.labgate.internal.serve;

import dev.labgate.api.Clock;
import dev.labgate.api.Quantity;
import dev.labgate.api.bench.Bench;
import dev.labgate.api.bench.Device;
import dev.labgate.api.bench.Limits;
import dev.labgate.api.bench.Role;
import dev.labgate.api.bench.Setting;
import dev.labgate.interlock.Alarm;
import dev.labgate.interlock.Event;
import dev.labgate.interlock.Hazard;
import dev.labgate.interlock.Hold;
import dev.labgate.interlock.Interlock;
import dev.labgate.interlock.Status;
import dev.labgate.internal.agent.AgentJson;
import dev.labgate.internal.agent.Briefing;
import dev.labgate.internal.agent.Observation;
import dev.labgate.internal.agent.State;
import dev.labgate.internal.agent.Target;
import dev.labgate.internal.agent.Values;
import dev.labgate.internal.files.Durations;
import dev.labgate.internal.files.Names;
import dev.labgate.internal.files.Stage;
import dev.labgate.internal.inventory.Inventory;
import dev.labgate.internal.loop.PassiveObserver;
import dev.labgate.internal.service.Health;
import dev.labgate.internal.service.Snapshot;
import dev.labgate.internal.session.BenchSession;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The bench as its interlock last saw it. Reading it takes no lock that the interlock needs. */
public final class BenchSnapshots {
  /** Six beats missed. */
  private static final double HUNG_S = 3;

  /** What the run, if any, adds to a snapshot. {@code active} is whether it holds the bench. */
  public record Doing(
      boolean active,
      Snapshot.@Nullable Run run,
      Target target,
      List<Snapshot.Approval> approvals,
      Snapshot.@Nullable Question question) {}

  private record Beat(
      long realNanos,
      Status status,
      Observation seen,
      List<Snapshot.Budget> used,
      double dosedMl) {}

  private final Bench bench;
  private final Stage stage;
  private final Clock clock;
  private final Clock real;
  private final Inventory inventory;
  private final DeviceStates deviceStates;
  private final PassiveObserver passiveObserver;
  private final List<Hazard> hazards;
  private final Map<String, Snapshot.Range> envelope = new LinkedHashMap<>();

  /** By source, the alarms of earlier interlocks that nobody has seen. */
  private final Map<String, Alarm> unseen = new ConcurrentHashMap<>();

  /** By source, when its latest hold began. */
  private final Map<String, Double> heldAtS = new ConcurrentHashMap<>();

  private volatile Beat beat;

  /**
   * {@code clock} is the bench's. A simulation's stands still with its thread; the real does not.
   */
  public BenchSnapshots(Bench bench, Stage stage, Clock clock, Clock real, Inventory inventory) {
    this.bench = bench;
    this.stage = stage;
    this.clock = clock;
    this.real = real;
    this.inventory = inventory;
    deviceStates = new DeviceStates(bench);
    passiveObserver = new PassiveObserver(bench);
    hazards = Interlock.hazards(bench);
    for (Map.Entry<Quantity, Limits> each : bench.envelope().entrySet()) {
      envelope.put(
          each.getKey().key(),
          new Snapshot.Range(
              JsonNumbers.of(each.getValue().min()), JsonNumbers.of(each.getValue().max())));
    }
    Status none =
        new Status(0, false, List.of(), List.of(), List.of(), Map.of(), List.of(), Map.of());
    beat =
        new Beat(
            real.nanos(), none, passiveObserver.look(none, 0), budgets(), inventory.inVesselMl());
  }

  /** Whether it is the alarm of a latched trip, which each new interlock raises again. */
  public boolean repeats(Event event) {
    return event instanceof Event.Alarmed alarmed
        && alarmed.alarm().equals(unseen.get(alarmed.alarm().source()));
  }

  public void see(Event event) {
    deviceStates.see(event);
    passiveObserver.see(event, clock.nanos());
    if (event instanceof Event.Held held) {
      heldAtS.put(held.hold().source(), timeS());
    } else if (event instanceof Event.Alarmed alarmed) {
      Alarm alarm = alarmed.alarm();
      if (alarm.state() == Alarm.State.UNACKNOWLEDGED) {
        unseen.put(alarm.source(), alarm);
      } else if (alarm.state() == Alarm.State.RETURNED_UNACKNOWLEDGED) {
        unseen.replace(alarm.source(), alarm);
      } else {
        unseen.remove(alarm.source());
      }
    }
  }

  /** Forgets what the last interlock believed, and gives the events that say so. */
  public List<Event> interlockChanged() {
    List<Event> undone = deviceStates.undone(clock.nanos());
    undone.forEach(this::see);
    return undone;
  }

  public Observation beat(Status status) {
    Observation seen = passiveObserver.look(status, clock.nanos());
    beat = new Beat(real.nanos(), status, seen, budgets(), inventory.inVesselMl());
    return seen;
  }

  /** Gives the messages of the alarms that were waiting for it. */
  public List<String> acknowledge() {
    List<String> waiting = unseen.values().stream().map(Alarm::message).sorted().toList();
    unseen.clear();
    return waiting;
  }

  PassiveObserver passiveObserver() {
    return passiveObserver;
  }

  Observation seen() {
    return beat.seen();
  }

  public double timeS() {
    return Math.rint(Clock.toSeconds(clock.nanos()) * 1e3) / 1e3;
  }

  public Health health(BenchSession session) {
    List<String> problems = new ArrayList<>();
    double silentS = Clock.toSeconds(real.nanos() - beat.realNanos());
    if (silentS > HUNG_S) {
      problems.add("the interlock has not answered for " + Durations.describe(silentS));
    }
    double stalestS = 0;
    for (Device device : bench.devices()) {
      if (device.role() == Role.SENSOR) {
        double ageS = deviceStates.ageS(device, clock.nanos());
        stalestS = Math.max(stalestS, ageS);
        if (Double.isNaN(ageS)) {
          problems.add(device.name() + " has given no reading");
        } else if (ageS > deviceStates.staleAfterS(device)) {
          problems.add(device.name() + " has given no reading for " + Durations.describe(ageS));
        }
      }
    }
    if (!session.unreachable().isEmpty()) {
      problems.add("cannot reach " + String.join(", ", session.unreachable().keySet()));
    }
    if (session.latchFailure().isPresent()) {
      problems.add("a trip cannot be latched on disk");
    }
    return new Health(
        problems.isEmpty(),
        !session.trips().isEmpty(),
        Math.rint(silentS * 1e3) / 1e3,
        JsonNumbers.of(stalestS),
        problems);
  }

  public Snapshot snapshot(
      BenchSession session, Doing doing, long seq, @Nullable PacedBackend simulation) {
    Beat last = beat;
    Briefing briefing = last.seen().bench();
    Health health = health(session);
    // The estimate is as old as the last beat, and must not outlive the interlock that made it.
    State state =
        health.interlockAgeS() > HUNG_S
            ? new State(Values.unknown(briefing.quantities()), null, true)
            : last.seen().state();
    return new Snapshot(
        bench.name(),
        stage.word(),
        status(session, doing),
        timeS(),
        Instant.now().truncatedTo(ChronoUnit.MILLIS).toString(),
        seq,
        simulation == null ? null : simulation.speed(),
        health,
        AgentJson.state(state),
        AgentJson.target(doing.target()),
        bands(doing.target(), briefing),
        briefing.quantities().stream()
            .filter(quantity -> briefing.isFloor(quantity, doing.target()))
            .map(Quantity::key)
            .toList(),
        briefing.quantities().stream().map(Snapshot.Described::of).toList(),
        envelope,
        deviceStates.describe(clock.nanos()),
        hazards,
        new Snapshot.Vessel(
            JsonNumbers.of(bench.number(Setting.VOLUME_ML) + last.dosedMl()),
            JsonNumbers.of(bench.number(Setting.CAPACITY_ML))),
        doing.run(),
        last.used(),
        alarms(last.status()),
        session.trips(),
        last.status().unconfirmed(),
        last.status().holds().stream().map(this::describe).toList(),
        session.kept(),
        doing.approvals(),
        doing.question(),
        simulation == null
            ? List.of()
            : simulation.faults().stream().map(Object::toString).toList());
  }

  /** A speed or an output is set, not held, and so has none. */
  static Map<String, Double> bands(Target target, Briefing briefing) {
    Map<String, Double> bands = new LinkedHashMap<>();
    for (Quantity quantity : target.values().known().keySet()) {
      if (!quantity.equals(Quantity.STIR) && !briefing.outputs().containsKey(quantity)) {
        bands.put(quantity.key(), target.band(quantity));
      }
    }
    return bands;
  }

  private Snapshot.Held describe(Hold hold) {
    double nowS = timeS();
    return new Snapshot.Held(
        hold.rule(),
        hold.source(),
        hold.reason(),
        hold.outputs(),
        Math.rint(nowS - heldAtS.getOrDefault(hold.source(), nowS)),
        JsonNumbers.of(bench.number(Setting.MAX_HOLD_S)));
  }

  private static String status(BenchSession session, Doing doing) {
    if (!session.trips().isEmpty()) {
      return "tripped";
    } else if (doing.active() && doing.run() != null) {
      return doing.run().status().equals("paused") ? "paused" : "running";
    }
    return session.ready() ? "idle" : session.unreachable().isEmpty() ? "starting" : "unreachable";
  }

  private List<Snapshot.Alarm> alarms(Status status) {
    Map<String, Alarm> bySource = new LinkedHashMap<>();
    status.alarms().forEach(alarm -> bySource.put(alarm.source(), alarm));
    unseen.forEach(
        (source, old) ->
            bySource.putIfAbsent(
                source,
                new Alarm(old.rule(), source, old.message(), Alarm.State.RETURNED_UNACKNOWLEDGED)));
    return bySource.values().stream()
        .map(
            alarm ->
                new Snapshot.Alarm(
                    alarm.rule(),
                    alarm.source(),
                    alarm.message(),
                    Names.fold(alarm.state().name()),
                    alarm.active()))
        .toList();
  }

  private List<Snapshot.Budget> budgets() {
    return bench.devices().stream()
        .filter(device -> device.role() == Role.PUMP)
        .map(
            pump -> {
              Inventory.Use use = inventory.use(pump.name());
              return new Snapshot.Budget(
                  pump.name(),
                  pump.text(Setting.REAGENT),
                  use(use.runMl(), pump, Setting.MAX_ML_PER_RUN),
                  use(use.hourMl(), pump, Setting.MAX_ML_PER_HOUR),
                  use(use.bottleMl(), pump, Setting.BOTTLE_ML));
            })
        .toList();
  }

  private static Snapshot.Use use(double ml, Device pump, Setting limit) {
    return new Snapshot.Use(Math.rint(ml * 1e4) / 1e4, JsonNumbers.of(pump.number(limit)));
  }
}
