package dev.labgate.interlock.internal;

import dev.labgate.api.Command;
import dev.labgate.api.Outcome;
import dev.labgate.api.Poll;
import dev.labgate.api.Reading;
import dev.labgate.api.bench.Bench;
import dev.labgate.interlock.Alarm;
import dev.labgate.interlock.Event;
import dev.labgate.interlock.PastDose;
import dev.labgate.interlock.Status;
import dev.labgate.interlock.Trip;
import dev.labgate.interlock.Unproved;
import dev.labgate.interlock.Verdict;
import dev.labgate.interlock.internal.bounds.DoseWindow;
import dev.labgate.interlock.internal.devices.BenchState;
import dev.labgate.interlock.internal.devices.CommandSender;
import dev.labgate.interlock.internal.devices.DeviceLink;
import dev.labgate.interlock.internal.devices.Effects;
import dev.labgate.interlock.internal.devices.Output;
import dev.labgate.interlock.internal.devices.Pump;
import dev.labgate.interlock.internal.devices.QuantityReadings;
import dev.labgate.interlock.internal.responses.Alarms;
import dev.labgate.interlock.internal.responses.HeldOutputs;
import dev.labgate.interlock.internal.responses.Holds;
import dev.labgate.interlock.internal.responses.PendingProofs;
import dev.labgate.interlock.internal.responses.ProofTestActions;
import dev.labgate.interlock.internal.responses.Responses;
import dev.labgate.interlock.internal.responses.SafeState;
import dev.labgate.interlock.internal.responses.Startup;
import dev.labgate.interlock.internal.rules.Budgets;
import dev.labgate.interlock.internal.rules.CommandJudge;
import dev.labgate.interlock.internal.rules.HeaterProof;
import dev.labgate.interlock.internal.rules.NoReading;
import dev.labgate.interlock.internal.rules.PeriodicRule;
import dev.labgate.interlock.internal.rules.PumpProof;
import dev.labgate.interlock.internal.rules.ReadingRule;
import dev.labgate.interlock.internal.rules.RuleSet;
import dev.labgate.interlock.internal.rules.UnansweredDoses;
import dev.labgate.interlock.internal.rules.VetoRule;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * The interlock without threads, clocks or I/O. The same inputs at the same times give the same
 * effects. Call {@link #at} before each input, all from one thread.
 */
public final class InterlockLogic {
  /** How often {@link #tick} must be called. */
  public static final double TICK_SECONDS = 0.5;

  /** How long no rule may have seen a cause before a reset. */
  private static final double QUIET_SECONDS = 2;

  private final BenchState bench;
  private final Effects effects;
  private final CommandSender dispatch;
  private final Alarms alarms;
  private final Holds holds;
  private final HeldOutputs held;
  private final SafeState safeState;
  private final PendingProofs proofs;
  private final Responses findings;
  private final Polling polling;
  private final Startup startup;
  private final CommandJudge judge;
  private final PeriodicChecks rounds;
  private boolean closing;

  public InterlockLogic(Bench file, RuleSet ruleSet, Effects effects) {
    this.bench = new BenchState(file, ruleSet.physical(file));
    this.effects = effects;
    this.dispatch = new CommandSender(bench, effects);
    this.alarms = new Alarms(bench, effects);
    this.holds = new Holds(bench, effects);
    this.safeState = new SafeState(bench, effects, dispatch);
    List<Object> rules = ruleSet.rules(bench);
    this.proofs =
        new PendingProofs(
            bench,
            effects,
            only(HeaterProof.class, rules),
            only(PumpProof.class, rules),
            only(UnansweredDoses.class, rules),
            this::trip);
    this.findings = new Responses(bench, effects, dispatch, alarms, holds, safeState, proofs);
    this.startup = new Startup(bench, effects, dispatch, proofs);
    this.polling = new Polling(bench, effects, dispatch, findings, only(ReadingRule.class, rules));
    this.judge = new CommandJudge(bench, findings, only(VetoRule.class, rules));
    this.held = new HeldOutputs(bench, holds, dispatch, judge, findings);
    this.rounds = new PeriodicChecks(bench, effects, findings, only(PeriodicRule.class, rules));
  }

  private static <T> List<T> only(Class<T> kind, List<Object> rules) {
    List<T> chosen = new ArrayList<>();
    for (Object rule : rules) {
      if (kind.isInstance(rule)) {
        chosen.add(kind.cast(rule));
      }
    }
    return chosen;
  }

  /** Sets the time of the next input. */
  public void at(long nanos) {
    bench.setTime(nanos);
  }

  /**
   * Enters doses from before the start. Those of pumps that the bench no longer has are dropped.
   */
  public void recall(Input.Recalled past) {
    past.drawnMl()
        .forEach(
            (name, ml) -> {
              if (output(name) instanceof Pump pump) {
                pump.ledger.recallDrawn(ml);
              }
            });
    for (PastDose dose :
        past.doses().stream()
            .sorted(Comparator.comparingDouble(PastDose::ageSeconds).reversed())
            .toList()) {
      if (output(dose.pump()) instanceof Pump pump) {
        pump.recall(dose);
      } else if (dose.inVessel()) {
        bench.contents.book((dose.pump().isEmpty() ? 1 : DoseWindow.WORST_BIAS) * dose.ml());
      }
    }
    proofs.recall(Unproved.NONE);
  }

  public void byHand(double ml) {
    bench.contents.book(ml);
    bench.contents.disturb();
  }

  public void refill(Input.Refilled bottle) {
    if (output(bottle.pump()) instanceof Pump pump) {
      pump.ledger.refill(bottle.missingMl());
      pump.proved = false;
      rounds.bottleChanged(pump);
    }
  }

  /** Takes over what an earlier interlock left to be proved. Call it after the past doses. */
  public void recall(Unproved unproved) {
    proofs.recall(unproved);
  }

  /** Vetoes all but stops, under an alarm, until {@link #release}. */
  public void inhibit(String source, String reason) {
    findings.inhibits.put(source, reason);
    findings.holdAlarms();
  }

  /** Holds an alarm until {@link #release}. */
  public void raise(Input.Raised alarm) {
    findings.raised.put(alarm.source(), new Responses.Raised(alarm.rule(), alarm.message()));
    findings.holdAlarms();
  }

  public void release(String source) {
    findings.inhibits.remove(source);
    findings.raised.remove(source);
  }

  /** What a pump's bottle and its budget for the run still allow. */
  public double leftMl(String pump) {
    return output(pump) instanceof Pump known ? Budgets.leftInAllMl(known) : 0;
  }

  /** Puts the bench in service, unless a trip is latched: then it is only watched. */
  public void start() {
    bench.inService = findings.trips.isEmpty() && !closing;
    bench.outputs.forEach(output -> output.unfed = false);
    if (bench.inService) {
      bench.safe.emergency = false;
      safeState.releaseKept();
    }
    startup.begin();
  }

  public void tick() {
    // Taken before this tick's report, which may end the run.
    String doubt = safeState.doubt();
    // The safe state comes first, so that a bug in any later step cannot keep it from going on.
    safeState.tick();
    dispatch.expire();
    polling.tick();
    for (int i = 0; i < bench.pumps.size(); i++) {
      bench.pumps.get(i).proceed(dispatch);
    }
    startup.advance();
    if (rounds.runIfDue()) {
      held.advance();
      safeState.sample();
      if (doubt != null) {
        findings.alarm(Alarm.STOP_UNCONFIRMED, "safe-state", () -> doubt);
      }
      findings.holdAlarms();
      alarms.review();
    }
    proofs.publish();
  }

  public void polled(int deviceIndex, long ticket, Poll poll) {
    polling.answered(deviceIndex, ticket, poll);
    startup.advance();
  }

  /** Files a reading that came between polls. */
  public void announced(String device, Reading reading) {
    DeviceLink channel = bench.channel(device);
    if (channel != null) {
      polling.announced(channel, reading);
    }
  }

  public void completed(long ticket, Outcome outcome) {
    dispatch.completed(ticket, outcome);
  }

  /** Judges a command without sending it. */
  public Verdict check(String device, Command command) {
    try {
      Output output = output(device);
      Verdict hold = output == null || !output.takes(command) ? null : held.veto(output, command);
      return hold != null ? hold : judge.judge(output, device, inSteps(device, command));
    } catch (RuntimeException | StackOverflowError | AssertionError | LinkageError bug) {
      failed(bug);
      return CommandJudge.refuse("internal-error", "a rule failed: " + bug);
    }
  }

  /** Judges a command and, if it is permitted, sends it. */
  public Verdict request(String device, Command asked) {
    Command command = inSteps(device, asked);
    Verdict verdict = check(device, command);
    effects.emit(new Event.Judged(bench.nanos(), device, command, verdict));
    Output output = output(device);
    if (verdict instanceof Verdict.Permit && output != null) {
      output.resumeWith = null;
      output.kept = false;
      output.carryOut(command, dispatch);
      proofs.publish();
    }
    return verdict;
  }

  /** What is judged must be what the device gets. */
  private Command inSteps(String device, Command command) {
    Output output = output(device);
    return output == null ? command : output.channel.device.inSteps(command);
  }

  public Verdict openCutoff(String device) {
    return ProofTestActions.openCutoff(output(device), device, dispatch);
  }

  public Verdict letLapse(String device) {
    return ProofTestActions.letLapse(output(device), device);
  }

  public void trip(Trip trip) {
    safeState.recall(trip);
    findings.latch(trip);
  }

  /** A bug in the interlock itself: nothing that it believes can be relied on. */
  public void failed(Throwable bug) {
    findings.trip("internal-error", "interlock", "the interlock failed: " + bug);
  }

  public void clearAlarm() {
    alarms.flag = false;
  }

  public void acknowledge() {
    alarms.acknowledge();
  }

  /** Clears the trips, if their causes are gone. The bench stays out of service. */
  public Verdict reset(String operator) {
    if (operator.isBlank()) {
      return CommandJudge.refuse("reset", "a reset needs the operator's name");
    }
    if (!bench.ready) {
      return CommandJudge.refuse("reset", "not every device has answered");
    }
    rounds.run();
    Trip cause = findings.cause;
    if (cause != null && bench.now - findings.causeSeenAt <= QUIET_SECONDS) {
      return CommandJudge.refuse("reset", "the cause is still there: " + cause.reason());
    }
    for (QuantityReadings gauge : bench.gauges) {
      if (NoReading.needed(gauge) && !gauge.known()) {
        return CommandJudge.refuse(
            "reset", "no good reading of " + gauge.quantity + ": " + gauge.excuses(bench.now));
      }
    }
    if (!safeState.unconfirmed().isEmpty()) {
      return CommandJudge.refuse(
          "reset", "not known to have stopped: " + String.join(", ", safeState.unconfirmed()));
    }
    if (!findings.trips.isEmpty()) {
      String noRoom = proofs.noRoom();
      if (noRoom != null) {
        return CommandJudge.refuse("reset", noRoom);
      }
      findings.trips.clear();
      safeState.leave();
      effects.emit(new Event.Reset(bench.nanos(), operator));
    }
    return CommandJudge.PERMIT;
  }

  /** Drives the safe state at the end of a run. */
  public void close() {
    closing = true;
    safeState.enter();
  }

  public void leave() {
    safeState.releaseKept();
  }

  /** Whether an output is kept on, or was until lately and has yet to be seen to stop. */
  public boolean keepsAny() {
    return !safeState.kept().isEmpty() || safeState.stopsOneThatWasKept();
  }

  /** How the safe state stands, once it is confirmed or has been waited for so long. */
  public Event.@Nullable SafeState safeStateReport(
      OptionalDouble patienceSeconds, boolean doubtPassesOn) {
    return doubtPassesOn && patienceSeconds.isEmpty()
        ? safeState.report()
        : safeState.lastWord(patienceSeconds);
  }

  public Status status() {
    Map<String, Double> dosedMl = new LinkedHashMap<>(4);
    for (Pump pump : bench.pumps) {
      dosedMl.put(pump.name, pump.ledger.runMl());
    }
    return new Status(
        bench.nanos(),
        alarms.flag,
        alarms.list(),
        List.copyOf(findings.trips),
        safeState.unconfirmed(),
        Collections.unmodifiableMap(dosedMl),
        holds.list(),
        safeState.kept());
  }

  private @Nullable Output output(String device) {
    DeviceLink channel = bench.channel(device);
    return channel == null ? null : channel.output;
  }
}
