package dev.labgate.internal.doctor;

import dev.labgate.api.Clock;
import dev.labgate.api.Command;
import dev.labgate.api.Outcome;
import dev.labgate.api.Quantity;
import dev.labgate.api.bench.Device;
import dev.labgate.api.bench.Role;
import dev.labgate.api.bench.Setting;
import dev.labgate.interlock.Event;
import dev.labgate.interlock.Verdict;
import dev.labgate.internal.files.Numbers;
import dev.labgate.internal.procedure.Procedure;
import java.util.List;
import java.util.Optional;

/** Starts an output through the interlock, and times its end from what the devices report. */
final class StopTimer {
  /** For a poll to come, on a slow link. */
  static final double PATIENCE_S = 20;

  /** How late a device's own timer may be. */
  private static final double TIMER_SLACK_S = 1;

  /** A stirrer must come up to speed before the interlock lets anything else start. */
  private static final double VETO_PATIENCE_S = 15;

  private static final double SAME_SETPOINT_K = 0.05;

  private final Procedure procedure;

  StopTimer(Procedure procedure) {
    this.procedure = procedure;
  }

  /** Empty once the device has confirmed the command; otherwise why not. */
  Optional<String> begin(Device device, Command command) {
    long first = procedure.nanos();
    while (true) {
      long since = procedure.nanos();
      if (!(procedure.request(device.name(), command) instanceof Verdict.Veto veto)) {
        Outcome outcome =
            procedure.outcome(device.name(), command.getClass(), true, since).outcome();
        return outcome instanceof Outcome.Confirmed
            ? Optional.empty()
            : Optional.of("it did not start: " + Procedure.reason(outcome));
      } else if (seconds(first, procedure.nanos()) > VETO_PATIENCE_S) {
        return Optional.of("the interlock would not start it: " + veto.reason());
      }
      procedure.rest(1);
    }
  }

  /** As {@link #begin}, and then waits to see it run. */
  Optional<String> beginAndSee(Device device, Command command) {
    return begin(device, command)
        .or(
            () ->
                procedure
                        .poll(
                            device.name(),
                            polled -> running(device, polled).orElse(false),
                            procedure.nanos(),
                            PATIENCE_S)
                        .isPresent()
                    ? Optional.empty()
                    : Optional.of("it was told to start, but was not seen running"));
  }

  /** Stops it by its own command, and times that until it is seen to stand. */
  StopProof stop(Device device) {
    long since = procedure.nanos();
    if (procedure.request(device.name(), new Command.Stop()) instanceof Verdict.Veto veto) {
      return StopProof.untimed(device.name(), "stop", StopProof.Result.NOT_RUN, veto.reason());
    }
    return stopped(device, device, "stop", true, since);
  }

  /** Judges a stop that went to {@code told} at that time, for the sake of {@code device}. */
  StopProof stopped(Device device, Device told, String way, boolean requested, long since) {
    Event.Completed end = procedure.outcome(told.name(), Command.Stop.class, requested, since);
    if (!(end.outcome() instanceof Outcome.Confirmed)) {
      return StopProof.untimed(
          device.name(),
          way,
          StopProof.Result.FAILED,
          told.name() + " did not confirm: " + Procedure.reason(end.outcome()));
    }
    // A stirrer coasts; the others have read their state back by now.
    boolean coasts = told.role() == Role.STIRRER && !told.reports(Quantity.ON);
    return procedure
        .poll(told.name(), polled -> !running(told, polled).orElse(true), end.nanos(), PATIENCE_S)
        .map(
            off ->
                new StopProof(
                    device.name(),
                    way,
                    StopProof.Result.PASSED,
                    seconds(since, coasts ? off.nanos() : end.nanos()),
                    coasts ? "seen to stand" : told.name() + " confirmed, and reads off"))
        .orElse(
            StopProof.untimed(
                device.name(),
                way,
                StopProof.Result.FAILED,
                told.name() + " confirmed, but was not seen to stop"));
  }

  /** Times a device's own timer from the last command that wound it, which nothing may follow. */
  StopProof runsOut(Device device, String way, Class<? extends Command> winding) {
    List<Event.Completed> wound =
        procedure.past(
            Event.Completed.class,
            end ->
                winds(end, device)
                    && winding.isInstance(end.command())
                    && end.outcome() instanceof Outcome.Confirmed,
            Long.MIN_VALUE);
    if (wound.isEmpty()) {
      return StopProof.untimed(
          device.name(), way, StopProof.Result.FAILED, "it never confirmed its timer");
    }
    Event.Completed last = wound.get(wound.size() - 1);
    double setS =
        last.command() instanceof Command.SwitchOn on
            ? on.leaseSeconds()
            : ((Command.FeedWatchdog) last.command()).seconds();
    // A start may follow the last feed. Polls before it read off, and the driver may wind it again.
    long started =
        procedure
            .past(
                Event.Completed.class,
                end ->
                    end.device().equals(device.name())
                        && (end.command() instanceof Command.SetTemperature
                            || end.command() instanceof Command.SetOutput),
                last.nanos())
            .stream()
            .mapToLong(Event.Completed::nanos)
            .max()
            .orElse(last.nanos());
    // Judged by when a poll began, so that a slow link or a busy machine fails no good timer.
    long due = started + Clock.toNanos(setS + TIMER_SLACK_S);
    Optional<Event.Polled> decided =
        procedure.poll(
            device.name(),
            polled ->
                unchanged(device, polled)
                    .map(on -> !on || Procedure.begun(polled) > due)
                    .orElse(false),
            started,
            setS + PATIENCE_S);
    String timer = "its timer of " + Numbers.plain(setS) + " s";
    if (decided.isEmpty()) {
      return StopProof.untimed(
          device.name(),
          way,
          StopProof.Result.NOT_RUN,
          "it could not be read when " + timer + " was due");
    }
    Event.Polled seen = decided.get();
    if (last.command() instanceof Command.FeedWatchdog
        && seconds(last.nanos(), seen.nanos()) < setS / 2) {
      return StopProof.untimed(
          device.name(),
          way,
          StopProof.Result.NOT_RUN,
          "something else stopped it, long before " + timer);
    }
    String fallback =
        device.fallbackC().isPresent()
            ? Numbers.plain(device.fallbackC().getAsDouble()) + " °C"
            : "";
    boolean helped =
        !procedure
            .past(
                Event.Sent.class,
                sent ->
                    sent.device().equals(device.name())
                        && sent.command() instanceof Command.Stop
                        && sent.nanos() < seen.nanos(),
                started)
            .isEmpty();
    return helped || unchanged(device, seen).orElse(true)
        ? StopProof.untimed(
            device.name(),
            way,
            StopProof.Result.FAILED,
            (fallback.isEmpty() ? "it was still on" : "it did not run at " + fallback)
                + " after "
                + timer)
        : new StopProof(
            device.name(),
            way,
            StopProof.Result.PASSED,
            seconds(last.nanos(), seen.nanos()),
            (fallback.isEmpty() ? "read off" : "ran at " + fallback) + " after " + timer);
  }

  /** A hotplate's heater and stirrer have one watchdog, which a feed to either winds. */
  private boolean winds(Event.Completed end, Device device) {
    return end.device().equals(device.name())
        || (end.command() instanceof Command.FeedWatchdog
            && device.isHotplate()
            && procedure
                .bench()
                .device(Role.STIRRER)
                .filter(
                    stirrer ->
                        stirrer.name().equals(end.device()) && stirrer.link().equals(device.link()))
                .isPresent());
  }

  /** Whether its timer has yet to take effect: to switch it off, or to its fall-back setpoint. */
  private static Optional<Boolean> unchanged(Device device, Event.Polled polled) {
    double offByK =
        Procedure.value(polled.poll(), Quantity.SETPOINT) - device.fallbackC().orElse(0);
    return running(device, polled)
        .map(on -> device.fallbackC().isEmpty() ? on : !(on && Math.abs(offByK) < SAME_SETPOINT_K));
  }

  /** Empty if the poll does not say. */
  static Optional<Boolean> running(Device device, Event.Polled polled) {
    Quantity sign =
        device.reports(Quantity.ON)
            ? Quantity.ON
            : device.role() == Role.OUTPUT ? device.quantity().setpoint() : Quantity.STIR;
    double value = Procedure.value(polled.poll(), sign);
    return Double.isNaN(value)
        ? Optional.empty()
        : Optional.of(
            value > (sign.equals(Quantity.STIR) ? device.number(Setting.RESOLUTION_RPM) : 0));
  }

  static double seconds(long fromNanos, long toNanos) {
    return Clock.toSeconds(toNanos - fromNanos);
  }
}
