package dev.labgate.interlock.internal.responses;

import dev.labgate.interlock.Event;
import dev.labgate.interlock.Trip;
import dev.labgate.interlock.internal.devices.BenchState;
import dev.labgate.interlock.internal.devices.CommandSender;
import dev.labgate.interlock.internal.devices.Effects;
import dev.labgate.interlock.internal.devices.Findings;
import dev.labgate.interlock.internal.devices.Output;
import dev.labgate.interlock.internal.devices.Signal;
import dev.labgate.interlock.internal.devices.Thermostat;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Answers what the rules find with alarms and the safe state. Trips latch here. */
public final class Responses implements Findings {

  /** An alarm from outside. */
  public record Raised(String rule, String message) {}

  private final BenchState bench;
  private final Effects effects;
  private final CommandSender dispatch;
  private final Alarms alarms;
  private final Holds holds;
  private final SafeState safeState;
  private final PendingProofs proofs;

  public final List<Trip> trips = new ArrayList<>();

  /** By source, why nothing may be started. */
  public final Map<String, String> inhibits = new LinkedHashMap<>();

  /** By source, the alarms that were raised from outside. */
  public final Map<String, Raised> raised = new LinkedHashMap<>();

  /** The latest cause for a trip that a rule saw, and when. */
  public @Nullable Trip cause;

  public double causeSeenAt = Signal.NEVER;

  public Responses(
      BenchState bench,
      Effects effects,
      CommandSender dispatch,
      Alarms alarms,
      Holds holds,
      SafeState safeState,
      PendingProofs proofs) {
    this.proofs = proofs;
    this.bench = bench;
    this.effects = effects;
    this.dispatch = dispatch;
    this.alarms = alarms;
    this.holds = holds;
    this.safeState = safeState;
  }

  @Override
  public void alarm(String rule, String source, Supplier<String> message) {
    alarms.raise(rule, source, message);
  }

  @Override
  public void notice(String rule, String source, String message) {
    alarms.announce(rule, source, message);
  }

  @Override
  public void hold(String rule, String source, String reason, Predicate<Output> outputs) {
    holds.raise(rule, source, reason, outputs, this);
  }

  @Override
  public void trip(String rule, String source, String reason) {
    cause = new Trip(rule, source, reason);
    causeSeenAt = bench.now;
    if (bench.inService) {
      proofs.tripped(cause);
    }
    latch(cause);
  }

  @Override
  public void tripAndCut(String rule, String source, Output output, String reason) {
    trip(rule, source, reason);
    safeState.stop(output);
    safeState.cut(output);
    proofs.distrust(output);
  }

  @Override
  public void ease(Thermostat thermostat, double celsius) {
    thermostat.set(celsius, dispatch);
  }

  @Override
  public List<Trip> trips() {
    return trips;
  }

  @Override
  public Map<String, String> inhibits() {
    return inhibits;
  }

  public void latch(Trip trip) {
    bench.safe.emergency |= trip.rule().equals(Trip.EMERGENCY_STOP);
    for (Trip latched : trips) {
      if (latched.source().equals(trip.source())) {
        return;
      }
    }
    trips.add(trip);
    effects.emit(new Event.Tripped(bench.nanos(), trip));
    safeState.enter();
    holdAlarms();
  }

  /** A trip's alarm lasts until the reset, and any from outside until its release. */
  public void holdAlarms() {
    if (inhibits.isEmpty() && raised.isEmpty() && trips.isEmpty()) {
      return;
    }
    inhibits.forEach((source, reason) -> alarms.raise(INHIBITED, source, () -> reason));
    raised.forEach((source, alarm) -> alarms.raise(alarm.rule(), source, alarm::message));
    for (int i = 0; i < trips.size(); i++) {
      Trip trip = trips.get(i);
      alarms.raise(trip.rule(), trip.source(), trip::reason);
    }
  }

  @Override
  public void distrust(String rule, Signal signal, String reason) {
    signal.suspectAt = bench.now;
    if (signal.distrustedBy == null) {
      signal.distrustedBy = rule;
      signal.distrustReason = reason;
      signal.lastTrustedValue = signal.previous;
      effects.emit(
          new Event.Trust(bench.nanos(), signal.channel.name, signal.quantity, false, reason));
    }
  }

  @Override
  public void trust(Signal signal) {
    signal.distrustedBy = null;
    effects.emit(new Event.Trust(bench.nanos(), signal.channel.name, signal.quantity, true, ""));
  }
}
