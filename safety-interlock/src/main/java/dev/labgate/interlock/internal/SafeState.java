package dev.labgate.interlock.internal;

import dev.labgate.api.Command;
import dev.labgate.api.Outcome;
import dev.labgate.api.Quantity;
import dev.labgate.api.bench.Setting;
import dev.labgate.interlock.Event;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Stops the outputs, and keeps at it until each is known to have stopped. */
final class SafeState {
  /** How long a thermostat has to confirm its own stop before its mains are cut. */
  static final double ESCALATE_SECONDS = 2;

  /** How long to wait before reporting what is unconfirmed. */
  static final double REPORT_SECONDS = 8;

  private static final double REPEAT_SECONDS = 1;

  private static final class Stopping {
    final Output output;

    /** Whether only a stop that gets through can end what it was doing. A dose ends by itself. */
    final boolean lasts;

    boolean confirmed;
    boolean inFlight;
    double sentAt;

    Stopping(Output output) {
      this.output = output;
      this.lasts = output.active() && !output.expires() && !(output instanceof Pump);
    }
  }

  private final BenchState bench;
  private final Effects effects;
  private final Dispatch dispatch;
  private final Map<Output, Stopping> stopping = new LinkedHashMap<>();
  private boolean entered;
  private double enteredAt;

  /** The latest report, or null while the first is awaited. */
  private Event.@Nullable SafeState report;

  SafeState(BenchState bench, Effects effects, Dispatch dispatch) {
    this.bench = bench;
    this.effects = effects;
    this.dispatch = dispatch;
  }

  /** Pumps first, since they do harm fastest. The stirrer is left turning, to finish mixing. */
  void enter() {
    bench.inService = false;
    if (entered) {
      return;
    }
    entered = true;
    enteredAt = bench.now;
    for (Pump pump : bench.pumps) {
      cut(pump);
      stop(pump);
    }
    for (Output output : bench.outputs) {
      if (output instanceof Relay relay && relay.feeds != null) {
        // A compressor should not be switched at the mains, so this lease is left to lapse.
        relay.standDown();
      } else if (output != bench.stirrer) {
        stop(output);
      }
    }
    review();
  }

  void leave() {
    entered = false;
    report = null;
    stopping.clear();
  }

  /** Opens an output's cutoff, if it has one. */
  void cut(Output output) {
    if (output.cutoff != null) {
      stop(output.cutoff);
    }
  }

  void stop(Output output) {
    if (!stopping.containsKey(output)) {
      Stopping entry = new Stopping(output);
      stopping.put(output, entry);
      output.standDown();
      send(entry);
    }
  }

  void tick() {
    if (!entered) {
      return;
    }
    for (Stopping entry : List.copyOf(stopping.values())) {
      if (entry.confirmed && seenOn(entry.output)) {
        entry.confirmed = false;
      }
      if (!settled(entry)) {
        if (bench.now - enteredAt >= ESCALATE_SECONDS) {
          cut(entry.output);
        }
        if (!entry.inFlight && bench.now - entry.sentAt >= REPEAT_SECONDS) {
          send(entry);
        }
      }
    }
    review();
  }

  /** The report, once there is no more point in trying: null until then. */
  Event.@Nullable SafeState lastWord() {
    boolean worthTrying =
        bench.now - enteredAt < bench.file.number(Setting.STOP_RETRY_S)
            && stopping.values().stream().anyMatch(entry -> entry.lasts && !settled(entry));
    return worthTrying ? null : report;
  }

  List<String> unconfirmed() {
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
          if (!entry.confirmed && entered) {
            cut(entry.output);
          }
          review();
        });
  }

  /** Stopped by its own word, or by its cutoff's unless it is then still seen running. */
  private boolean settled(Stopping entry) {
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
    if ((unconfirmed.isEmpty() || waitedEnough)
        && (report == null || !report.unconfirmed().equals(unconfirmed))) {
      report = new Event.SafeState(bench.nanos(), unconfirmed);
      effects.emit(report);
    }
  }
}
