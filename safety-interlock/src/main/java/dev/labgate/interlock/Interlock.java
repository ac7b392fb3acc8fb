package dev.labgate.interlock;

import dev.labgate.api.Clock;
import dev.labgate.api.Command;
import dev.labgate.api.Connection;
import dev.labgate.api.Quantity;
import dev.labgate.api.Scheduler;
import dev.labgate.api.bench.Bench;
import dev.labgate.api.bench.Limits;
import dev.labgate.interlock.internal.Input;
import dev.labgate.interlock.internal.Input.Word;
import dev.labgate.interlock.internal.InputRecorder;
import dev.labgate.interlock.internal.InterlockLogic;
import dev.labgate.interlock.internal.assess.Assessor;
import dev.labgate.interlock.internal.rules.RuleSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * The one door to a bench's actuators. It polls the devices on its own schedule, vetoes what could
 * leave the envelope, and drives the safe state when something goes wrong.
 *
 * <p>Its methods may be called from any thread, and return at once. Callbacks and the listener run
 * on its scheduler, and must not block: give it a thread of its own, and put a queue in front of a
 * listener that does I/O.
 */
public final class Interlock {
  private static final long TICK_NANOS = Clock.toNanos(InterlockLogic.TICK_SECONDS);

  private final Scheduler scheduler;
  private final InterlockLogic core;
  private final DriverBridge wires;
  private final Runnable tick = this::tick;
  private final Runnable coreTick;
  private final List<Consumer<Event.SafeState>> closers = new ArrayList<>();
  private boolean ticking;
  private boolean closed;
  private boolean doubtPassesOn;
  private long nextTickNanos;
  private OptionalDouble patienceSeconds = OptionalDouble.empty();

  private Interlock(Builder builder) {
    this.scheduler = builder.scheduler;

    this.wires =
        new DriverBridge(
            builder.bench,
            builder.connections,
            builder.listener,
            builder.beforeTrip,
            scheduler,
            this::step);
    this.core = new InterlockLogic(builder.bench, builder.ruleSet, wires);
    this.coreTick =
        () -> {
          wires.tap(Input.TICK);
          core.tick();
        };
    wires.answerTo(core);
    Input.Recalled past = new Input.Recalled(builder.pastDoses, builder.drawnMl);
    post(past, () -> core.recall(past));
    Unproved unproved = builder.unproved;
    if (!unproved.figures().isEmpty()) {
      post(new Input.Inherited(unproved), () -> core.recall(unproved));
    }
    for (Trip trip : builder.latched) {
      trip(trip);
    }
    wires.listenForCrossings(builder.bench);
    if (scheduler instanceof InputRecorder tap) {
      tap.attach(this);
    }
  }

  /**
   * Begins to describe an interlock. {@code connections} has each of the bench's devices by name.
   */
  public static Builder on(Bench bench, Scheduler scheduler, Map<String, Connection> connections) {
    return new Builder(bench, scheduler, connections);
  }

  /** What this bench cannot be protected from. Show it before a run. */
  public static List<Hazard> hazards(Bench bench) {
    return assess(bench).uncovered();
  }

  /** Each single fault with whether the envelope holds against it, and the range to work in. */
  public static Assessment assess(Bench bench) {
    return Assessor.assess(bench);
  }

  /**
   * By quantity, the values beyond which no permitted command takes a fresh vessel, even on the
   * kindest plant. {@link Assessment#workingRange} is the same for the least kind.
   */
  public static Map<Quantity, Limits> attainable(Bench bench) {
    return Assessor.attainable(bench);
  }

  /**
   * Starts polling, and powers the thermostat to identify it. {@link Event.Ready} or {@link
   * Event.Unreachable} follows. A tripped bench is only watched; after a reset, start it again.
   */
  public void start() {
    post(
        new Input.Control(Word.START),
        () -> {
          core.start();
          keepTicking();
        });
  }

  /** Judges a command and, if it may pass, sends it. {@link Event.Completed} then tells its end. */
  public void request(String device, Command command, Consumer<Verdict> then) {
    post(new Input.Asked(device, command, true), () -> tell(then, core.request(device, command)));
  }

  /** Judges a command without sending it. */
  public void check(String device, Command command, Consumer<Verdict> then) {
    post(new Input.Asked(device, command, false), () -> tell(then, core.check(device, command)));
  }

  public void status(Consumer<Status> then) {
    post(() -> tell(then, core.status()));
  }

  /** Tells how much more a pump may dose, by its bottle and its budget for the run. */
  public void leftMl(String pump, Consumer<Double> then) {
    post(() -> tell(then, core.leftMl(pump)));
  }

  /**
   * Books liquid that a person has added, or sampled if negative, and expects the readings to move.
   * With 0 it only expects that.
   */
  public void byHand(double ml) {
    if (!Double.isFinite(ml)) {
      throw new IllegalArgumentException("an amount cannot be " + ml);
    }
    post(new Input.ByHand(ml), () -> core.byHand(ml));
  }

  /**
   * Books a new bottle that is so far short of full. Its pump must show again which way it moves
   * the pH, and how far. Stop the pump first; nothing else is disturbed.
   */
  public void refill(String pump, double missingMl) {
    if (!(Double.isFinite(missingMl) && missingMl >= 0)) {
      throw new IllegalArgumentException("a bottle cannot lack " + missingMl + " mL");
    }
    Input.Refilled bottle = new Input.Refilled(pump, missingMl);
    post(bottle, () -> core.refill(bottle));
  }

  /** Lowers the agent's alarm flag, and nothing else. */
  public void clearAlarm() {
    post(new Input.Control(Word.CLEAR_ALARM), core::clearAlarm);
  }

  /** An operator has seen the alarms. This resets nothing. */
  public void acknowledge(String operator) {
    if (operator.isBlank()) {
      throw new IllegalArgumentException("acknowledging needs the operator's name");
    }
    post(new Input.Control(Word.ACKNOWLEDGE, operator, ""), core::acknowledge);
  }

  /**
   * Clears the trips if their causes are gone, every stop is confirmed, and the vessel has room for
   * what only the next start can prove. Energises nothing.
   */
  public void reset(String operator, Consumer<Verdict> then) {
    post(new Input.Control(Word.RESET, operator, ""), () -> tell(then, core.reset(operator)));
  }

  /**
   * Vetoes every request but a stop, and raises an alarm, until the same source releases it. What
   * is running goes on. For trouble outside the bench, such as a full disk.
   */
  public void inhibit(String source, String reason) {
    post(new Input.Control(Word.INHIBIT, source, reason), () -> core.inhibit(source, reason));
  }

  /** Raises an alarm about something that only the caller knows, until the source releases it. */
  public void raise(String rule, String source, String message) {
    Input.Raised alarm = new Input.Raised(rule, source, message);
    post(alarm, () -> core.raise(alarm));
  }

  /** Ends this source's {@link #inhibit} or {@link #raise}. */
  public void release(String source) {
    post(new Input.Control(Word.RELEASE, source, ""), () -> core.release(source));
  }

  /**
   * For a proof test: opens the cutoff that feeds this device. A thermostat's stays open until the
   * next {@link #start}, and trips the bench if the thermostat was running.
   */
  public void openCutoff(String device, Consumer<Verdict> then) {
    post(() -> tell(then, core.openCutoff(device)));
  }

  /**
   * For a proof test: stops renewing a relay's lease until it is next switched on, or feeding a
   * watchdog until the next {@link #start}, as if the gateway had died.
   */
  public void letLapse(String device, Consumer<Verdict> then) {
    post(() -> tell(then, core.letLapse(device)));
  }

  /** An emergency stop: latches the trip and drives the safe state. */
  public void trip(Trip trip) {
    post(
        new Input.Tripped(trip),
        () -> {
          core.trip(trip);
          keepTicking();
        });
  }

  /**
   * Sets how long {@link #close} keeps at an output that may still be acting, in place of the bench
   * file's {@code stop_retry_s}. It may be infinite, and may be shortened while a close is waiting.
   * Devices always have 8 s to answer.
   */
  public void retryStopsFor(double seconds) {
    post(() -> patienceSeconds = OptionalDouble.of(seconds));
  }

  /**
   * Has {@link #close} end as soon as a stop is in doubt, for a caller whose next interlock will
   * keep at it. Readings that are still settling are waited for. {@link #retryStopsFor} overrides
   * it.
   */
  public void passOnStopsInDoubt() {
    post(() -> doubtPassesOn = true);
  }

  /**
   * Ends a run: drives the safe state, watches the readings until they confirm it, says how that
   * went, and stops polling. If the safe state keeps an output on, it goes on until {@link
   * Event.Kept} lists none, or until {@link #leave}.
   */
  public void close(Consumer<Event.SafeState> then) {
    post(
        new Input.Control(Word.CLOSE),
        () -> {
          closers.add(then);
          core.close();
          keepTicking();
        });
  }

  /**
   * Gives up the outputs that the safe state keeps on, to a person or to the next interlock. They
   * are left as they are, so one with a lease goes off when that runs out.
   */
  public void leave() {
    post(new Input.Control(Word.LEAVE), core::leave);
  }

  /** Whatever changes the core during a run comes this way, so that a replay can repeat it. */
  private void post(Input described, Runnable input) {
    post(
        () -> {
          wires.tap(described);
          input.run();
        });
  }

  private void post(Runnable input) {
    scheduler.execute(() -> step(input));
  }

  /** Gives the core one input. If it fails, the bench trips. */
  private void step(Runnable input) {
    long now = scheduler.nanos();
    core.at(now);
    wires.at(now);
    try {
      input.run();
    } catch (RuntimeException | StackOverflowError | AssertionError | LinkageError bug) {
      core.failed(bug);
    }
    wires.release();
    Event.SafeState report =
        closers.isEmpty() ? null : core.safeStateReport(patienceSeconds, doubtPassesOn);
    if (report != null) {
      closed = true;
      List<Consumer<Event.SafeState>> waiting = List.copyOf(closers);
      closers.clear();
      waiting.forEach(then -> tell(then, report));
      wires.release();
    }
  }

  private void keepTicking() {
    if (!ticking) {
      ticking = true;
      nextTickNanos = scheduler.nanos();
      scheduler.execute(tick);
    }
  }

  private void tick() {
    if (closed && !core.keepsAny() && closers.isEmpty()) {
      ticking = false;
      return;
    }
    // Booked first, so that nothing in this tick can end the ticking. Missed ticks are dropped.
    long now = scheduler.nanos();
    nextTickNanos = (now - nextTickNanos < TICK_NANOS ? nextTickNanos : now) + TICK_NANOS;
    scheduler.at(nextTickNanos, tick);
    step(coreTick);
  }

  // A caller's own failure is a bug in whatever drives the bench, so it trips like any other.
  private <T> void tell(Consumer<T> callback, T value) {
    try {
      callback.accept(value);
    } catch (RuntimeException bug) {
      wires.tap(new Input.Control(Word.FAILED, "", bug.toString()));
      core.failed(bug);
    }
  }

  /** The options of an interlock. */
  public static final class Builder {
    private final Bench bench;
    private final Scheduler scheduler;
    private final Map<String, Connection> connections;
    private Consumer<Event> listener = event -> {};
    private Runnable beforeTrip = () -> {};
    private RuleSet ruleSet = RuleSet.FULL;
    private List<Trip> latched = List.of();
    private Unproved unproved = Unproved.NONE;
    private List<PastDose> pastDoses = List.of();
    private Map<String, Double> drawnMl = Map.of();

    private Builder(Bench bench, Scheduler scheduler, Map<String, Connection> connections) {
      this.bench = bench;
      this.scheduler = scheduler;
      this.connections = connections;
    }

    /** Hears every event. It must not block; what it throws is dropped. */
    public Builder listener(Consumer<Event> events) {
      this.listener = events;
      return this;
    }

    /**
     * Runs once the drivers have a trip's stops, before anyone hears of the trip. A pause of a
     * millisecond or two here leaves the cores to the drivers.
     */
    public Builder beforeTellingOfTrip(Runnable pause) {
      this.beforeTrip = pause;
      return this;
    }

    /** Turns every rule and lease off. For a simulator alone, to show what they prevent. */
    public Builder unprotected() {
      return ruleSet(RuleSet.NONE);
    }

    /** Trips from an earlier run that nobody has reset. */
    public Builder latched(List<Trip> trips) {
      this.latched = List.copyOf(trips);
      return this;
    }

    /** What the bench's last interlock left to be proved under power. */
    public Builder unproved(Unproved left) {
      this.unproved = left;
      return this;
    }

    /** Doses that still count against a budget, a bottle or the vessel. */
    public Builder pastDoses(List<PastDose> doses) {
      this.pastDoses = List.copyOf(doses);
      return this;
    }

    /** By pump, what its bottle lacks besides the past doses that came from it. */
    public Builder drawnMl(Map<String, Double> byPump) {
      this.drawnMl = new TreeMap<>(byPump);
      return this;
    }

    Builder ruleSet(RuleSet rules) {
      this.ruleSet = rules;
      return this;
    }

    public Interlock build() {
      return new Interlock(this);
    }
  }
}
