package dev.labgate.interlock.internal.responses;

import dev.labgate.api.Command;
import dev.labgate.api.Outcome;
import dev.labgate.api.Quantity;
import dev.labgate.api.bench.SafeSetting;
import dev.labgate.api.bench.Setting;
import dev.labgate.interlock.Alarm;
import dev.labgate.interlock.Event;
import dev.labgate.interlock.Trip;
import dev.labgate.interlock.internal.devices.BenchState;
import dev.labgate.interlock.internal.devices.CommandSender;
import dev.labgate.interlock.internal.devices.DeviceLink;
import dev.labgate.interlock.internal.devices.Effects;
import dev.labgate.interlock.internal.devices.FlowStopCheck;
import dev.labgate.interlock.internal.devices.HeatStopCheck;
import dev.labgate.interlock.internal.devices.Output;
import dev.labgate.interlock.internal.devices.Pump;
import dev.labgate.interlock.internal.devices.PumpStopCheck;
import dev.labgate.interlock.internal.devices.Regulator;
import dev.labgate.interlock.internal.devices.Relay;
import dev.labgate.interlock.internal.devices.Signal;
import dev.labgate.interlock.internal.devices.StirStopCheck;
import dev.labgate.interlock.internal.devices.Stirrer;
import dev.labgate.interlock.internal.devices.StopCheck;
import dev.labgate.interlock.internal.devices.Thermostat;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Stops the outputs, and keeps at it until each is known to have stopped: by its own word or its
 * cutoff's, and by the readings wherever something measures it.
 */
public final class SafeState {
  /** A confirmed stop is doubted again once the readings have belied it for this long. */
  private static final double RELAPSE_SECONDS = 10;

  /** How long a thermostat has to confirm its own stop before its mains are cut. */
  public static final double ESCALATE_SECONDS = 2;

  /** How long to wait before reporting what is unconfirmed. */
  static final double REPORT_SECONDS = 8;

  private static final double REPEAT_SECONDS = 1;

  /** From the report of a doubt until its alarm has been raised. */
  private static final double ALARM_SECONDS = 2;

  /** Beyond its settling, no sound output leaves the readings undecided for this long. */
  private static final double UNDECIDED_SECONDS = 150;

  private static final class Stopping {
    final Output output;

    final boolean wasActive;
    final double since;

    /** Whether the device has confirmed the latest stop. */
    boolean confirmed;

    boolean inFlight;
    double sentAt;
    StopCheck.Result measured = StopCheck.Result.WAITING;
    double quietAt;

    Stopping(Output output, double now) {
      this.output = output;
      this.wasActive = output.active();
      this.since = now;
    }
  }

  private final BenchState bench;
  private final Effects effects;
  private final CommandSender dispatch;
  private final KeptOutputs kept;
  private final Map<Output, Stopping> stopping = new LinkedHashMap<>();
  private final Map<Output, StopCheck> checks = new LinkedHashMap<>();

  /** The outputs that an earlier interlock may have left on. */
  private final Set<Output> leftOn = new HashSet<>();

  /** Under the envelope's rules alone the bench is a simulated one whose outputs stop at once. */
  private boolean measuring;

  private final StopCheck[] sampled;
  private boolean entered;
  private double enteredAt;
  private double firstReportAt;

  /** The latest report, or null while the first is awaited. */
  private Event.@Nullable SafeState report;

  public SafeState(BenchState bench, Effects effects, CommandSender dispatch) {
    this.bench = bench;
    this.effects = effects;
    this.dispatch = dispatch;
    this.kept = new KeptOutputs(bench, effects, dispatch, this::stopAndLetLapse);
    measuring = bench.file.settings().text(Setting.RULES).equals("all");
    for (Output output : bench.outputs) {
      if (output instanceof Thermostat thermostat) {
        checks.put(output, new HeatStopCheck(bench, thermostat));
      } else if (output instanceof Pump pump) {
        checks.put(output, new PumpStopCheck(bench, pump));
      } else if (output instanceof Stirrer stirrer) {
        checks.put(output, new StirStopCheck(bench, stirrer));
      } else if (output instanceof Regulator regulator) {
        checks.put(output, new FlowStopCheck(bench, regulator));
      }
    }
    sampled = checks.values().toArray(new StopCheck[0]);
  }

  /** Keeps the readings that a stop is judged by. Call it once a second. */
  public void sample() {
    for (StopCheck check : sampled) {
      check.sample();
    }
  }

  /** Takes note of a trip from outside, which may tell of a stop that was never confirmed. */
  public void recall(Trip trip) {
    measuring = true;
    for (Output output : bench.outputs) {
      if (trip.rule().equals(Alarm.STOP_UNCONFIRMED) || trip.source().equals(output.name)) {
        leftOn.add(output);
      }
    }
  }

  /** Pumps first, since they do harm fastest. The stirrer is left turning, to finish mixing. */
  public void enter() {
    boolean wasInService = bench.inService;
    bench.inService = false;
    if (!entered) {
      entered = true;
      stopping.clear();
      enteredAt = bench.now;
      for (Pump pump : bench.pumps) {
        cut(pump);
        stop(pump);
      }
      for (Output output : bench.outputs) {
        boolean isCutoff = output instanceof Relay relay && relay.feeds != null;
        boolean turns =
            output == bench.stirrer && !(output.channel.device.safe() instanceof SafeSetting.Stop);
        // After a reset, what was kept on still is.
        if (output instanceof Thermostat thermostat && mayBeCooling(thermostat)) {
          thermostat.awaited = true;
        } else if (!isCutoff && !turns && !((wasInService || output.kept) && kept.keep(output))) {
          stopAndLetLapse(output);
        }
      }
    }
    kept.advance();
    review();
  }

  /** With no lease it outlives a gateway, and to stop it unseen could start a runaway. */
  private boolean mayBeCooling(Thermostat thermostat) {
    return !thermostat.channel.everPolled
        && thermostat.cutoff == null
        && !leftOn.contains(thermostat)
        && bench.safe.needsCooling()
        && bench.safe.whyKept(thermostat) != null;
  }

  /** A compressor should not be switched at the mains, so its cutoff's lease is left to lapse. */
  private void stopAndLetLapse(Output output) {
    stop(output);
    if (output.cutoff != null && output != bench.stirrer) {
      output.cutoff.standDown();
    }
  }

  /** By output, why it is kept on. */
  public Map<String, String> kept() {
    return kept.reasons();
  }

  public boolean stopsOneThatWasKept() {
    return stopping.values().stream()
        .anyMatch(
            entry ->
                entry.since > enteredAt
                    && !settled(entry)
                    && bench.now - entry.since < bench.file.number(Setting.STOP_RETRY_S));
  }

  /** Gives what is kept on to a new start, or to whoever takes over. */
  public void releaseKept() {
    if (!entered) {
      stopping.clear();
    }
    kept.release();
  }

  public void leave() {
    entered = false;
    report = null;
    stopping.clear();
    leftOn.clear();
  }

  /** Opens an output's cutoff, if it has one. */
  void cut(Output output) {
    if (output.cutoff != null) {
      stop(output.cutoff);
    }
  }

  void stop(Output output) {
    if (!stopping.containsKey(output)) {
      Stopping entry = new Stopping(output, bench.now);
      stopping.put(output, entry);
      output.kept = false;
      if (output instanceof Thermostat thermostat) {
        thermostat.awaited = false;
      }
      output.standDown();
      send(entry);
    }
  }

  public void tick() {
    Thermostat thermostat = bench.thermostat;
    if (thermostat != null && thermostat.awaited && thermostat.channel.everPolled) {
      thermostat.awaited = false;
      if (!kept.keep(thermostat)) {
        stop(thermostat);
      }
    }
    kept.advance();
    if (stopping.isEmpty() && !entered) {
      return;
    }
    for (Stopping entry : List.copyOf(stopping.values())) {
      if (entry.confirmed && seenOn(entry.output)) {
        entry.confirmed = false;
      }
      measure(entry);
      if (!saidStopped(entry) || belied(entry)) {
        if (bench.now - entry.since >= ESCALATE_SECONDS) {
          cut(entry.output);
        }
        if (!entry.inFlight && bench.now - entry.sentAt >= REPEAT_SECONDS) {
          send(entry);
        }
      }
    }
    review();
  }

  /**
   * The report that a run may end with; null while stops are still being retried or measured.
   *
   * @param patienceSeconds how long to keep at an output that may still be acting. If empty, the
   *     bench file's time, which does not cut short the first look at the readings
   */
  public Event.@Nullable SafeState lastWord(OptionalDouble patienceSeconds) {
    double waitedSeconds = bench.now - enteredAt;
    double retrySeconds =
        bench.now - firstReportAt < ALARM_SECONDS
            ? Double.POSITIVE_INFINITY
            : bench.file.number(Setting.STOP_RETRY_S);
    if (report != null && waitedSeconds >= patienceSeconds.orElse(retrySeconds)) {
      return report;
    }
    List<String> unconfirmed = unconfirmed();
    if (patienceSeconds.isPresent()
        && waitedSeconds >= Math.max(REPORT_SECONDS, patienceSeconds.getAsDouble())) {
      return new Event.SafeState(bench.nanos(), unconfirmed);
    }
    return report == null
            || !report.unconfirmed().equals(unconfirmed)
            || stopping.values().stream().anyMatch(this::mayAct)
        ? null
        : report;
  }

  /** Null until every stop is confirmed, or one is in doubt. */
  public Event.@Nullable SafeState report() {
    return report;
  }

  /** Why a stop is in doubt, once that has been reported; otherwise null. */
  public @Nullable String doubt() {
    if (report == null || report.unconfirmed().isEmpty()) {
      return null;
    }
    String reasons =
        stopping.values().stream()
            .filter(this::inDoubt)
            .map(
                entry ->
                    entry.output.name
                        + (entry.measured.acting()
                            ? " was told to stop, but " + entry.measured.reason()
                            : saidStopped(entry)
                                ? " was told to stop, but no reading has confirmed that"
                                : " has not confirmed its stop"))
            .collect(Collectors.joining("; "));
    return reasons.isEmpty() ? null : reasons + ". Switch it off by hand";
  }

  public List<String> unconfirmed() {
    if (bench.thermostat != null && bench.thermostat.awaited) {
      return List.of(bench.thermostat.name);
    }
    return stopping.isEmpty()
        ? List.of()
        : stopping.values().stream()
            .filter(entry -> !settled(entry))
            .map(entry -> entry.output.name)
            .toList();
  }

  private void send(Stopping entry) {
    entry.inFlight = true;
    entry.sentAt = bench.now;
    dispatch.own(
        entry.output.channel,
        new Command.Stop(),
        outcome -> {
          entry.inFlight = false;
          entry.confirmed = outcome instanceof Outcome.Confirmed;
          Output stopped = entry.output instanceof Relay relay ? relay.feeds : entry.output;
          if (stopped instanceof Pump pump) {
            pump.answeredStop(outcome);
          }
          if (!entry.confirmed && entered) {
            cut(entry.output);
          }
          stopping.values().forEach(this::measure);
          review();
        });
  }

  private boolean settled(Stopping entry) {
    return saidStopped(entry) && entry.measured.stopped();
  }

  /** Whether the readings have shown it acting, or not shown it stopped, for too long. */
  private boolean belied(Stopping entry) {
    StopCheck check = checks.get(entry.output);
    double settlingSeconds = check == null ? REPORT_SECONDS : check.settlingSeconds();
    return !entry.measured.stopped()
        && bench.now - entry.since
            >= settlingSeconds + (entry.measured.acting() ? 0 : UNDECIDED_SECONDS);
  }

  private boolean inDoubt(Stopping entry) {
    return !saidStopped(entry) || belied(entry);
  }

  /** Whether it may go on for good. A lease or a dose ends by itself, if the readings agree. */
  private boolean mayAct(Stopping entry) {
    Output output = entry.output;
    return !entry.measured.stopped()
        || (!saidStopped(entry)
            && (entry.wasActive || leftOn.contains(output))
            && !output.expires()
            && !(output instanceof Pump));
  }

  private boolean isCut(Output output) {
    Stopping cutoff = output.cutoff == null ? null : stopping.get(output.cutoff);
    return cutoff != null && cutoff.confirmed && !cutoff.measured.acting();
  }

  private void measure(Stopping entry) {
    boolean cut = isCut(entry.output);
    StopCheck check = measuring ? checks.get(entry.output) : null;
    StopCheck.Result result =
        check == null ? StopCheck.Result.STOPPED : check.check(cut, bench.now - entry.since);
    if (!result.acting() && !(cut && (entry.output instanceof Pump || !entry.confirmed))) {
      StopCheck.Result state = runningState(entry);
      result = state.stopped() ? result : state;
    }
    if (!result.acting()) {
      entry.quietAt = bench.now;
    }
    if (!entry.measured.stopped()
        || !saidStopped(entry)
        || bench.now - entry.quietAt >= RELAPSE_SECONDS) {
      entry.measured = result;
    }
  }

  /** A device that may have been on must be read as off. Taking the command is not enough. */
  private StopCheck.Result runningState(Stopping entry) {
    DeviceLink channel = entry.output.channel;
    Signal on = channel.find(Quantity.ON);
    if (on == null || !channel.trouble.isEmpty()) {
      return StopCheck.Result.STOPPED;
    } else if (!on.fresh(bench.now)) {
      return StopCheck.awaited(on) ? StopCheck.Result.WAITING : StopCheck.Result.STOPPED;
    } else if (on.takenAt <= entry.since) {
      return on.isOn() || entry.wasActive ? StopCheck.Result.WAITING : StopCheck.Result.STOPPED;
    }
    return on.isOn() ? StopCheck.Result.acting("it says that it is on") : StopCheck.Result.STOPPED;
  }

  /** Stopped by its own word, or by its cutoff's unless it is then still seen running. */
  private boolean saidStopped(Stopping entry) {
    if (entry.confirmed) {
      return true;
    }
    Stopping cutoff = entry.output.cutoff == null ? null : stopping.get(entry.output.cutoff);
    if (cutoff == null || !cutoff.confirmed) {
      return false;
    }
    // A pump's cutoff feeds only its motor, so what its electronics say changes nothing.
    Signal on = entry.output.channel.signal(Quantity.ON);
    return entry.output instanceof Pump
        || !on.isOn()
        || on.takenAt < cutoff.sentAt + REPEAT_SECONDS;
  }

  private boolean seenOn(Output output) {
    Signal on = output.channel.signal(Quantity.ON);
    return on.isOn() && on.takenAt >= output.channel.askedAt && output.channel.pollIsCurrent();
  }

  private void review() {
    if (!entered) {
      return;
    }
    List<String> unconfirmed = unconfirmed();
    // Devices that never answered at the start are not worth the whole wait.
    boolean waitedEnough =
        bench.now - enteredAt >= REPORT_SECONDS
            || (!bench.ready
                && stopping.values().stream().noneMatch(entry -> entry.inFlight)
                && bench.failedToStart);
    // Readings that are still settling are no news.
    boolean doubted =
        waitedEnough && (report != null || stopping.values().stream().anyMatch(this::inDoubt));
    if ((unconfirmed.isEmpty() || doubted)
        && (report == null || !report.unconfirmed().equals(unconfirmed))) {
      firstReportAt = report == null ? bench.now : firstReportAt;
      report = new Event.SafeState(bench.nanos(), unconfirmed);
      effects.emit(report);
    }
  }
}
