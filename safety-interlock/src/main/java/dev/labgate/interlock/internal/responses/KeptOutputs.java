package dev.labgate.interlock.internal.responses;

import dev.labgate.api.Command;
import dev.labgate.api.bench.SafeSetting;
import dev.labgate.interlock.Event;
import dev.labgate.interlock.internal.devices.BenchState;
import dev.labgate.interlock.internal.devices.CommandSender;
import dev.labgate.interlock.internal.devices.Effects;
import dev.labgate.interlock.internal.devices.Output;
import dev.labgate.interlock.internal.devices.Relay;
import dev.labgate.interlock.internal.devices.Stirrer;
import dev.labgate.interlock.internal.devices.Thermostat;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The outputs whose safe state is to stay on. They stay watched and leased for as long. */
final class KeptOutputs {
  private final BenchState bench;
  private final Effects effects;
  private final CommandSender dispatch;
  private final Consumer<Output> stop;

  /** What each was doing when the safe state began. */
  private final Map<Output, Command> doing = new LinkedHashMap<>();

  private @Nullable Command stirring;
  private Map<String, String> reasons = Map.of();

  KeptOutputs(BenchState bench, Effects effects, CommandSender dispatch, Consumer<Output> stop) {
    this.stop = stop;
    this.bench = bench;
    this.effects = effects;
    this.dispatch = dispatch;
  }

  /** Keeps an output on if that is its safe state. One that the run never started stays off. */
  boolean keep(Output output) {
    Command command = output.resumeWith != null ? output.resumeWith : output.doing();
    if (command == null
        && output instanceof Thermostat thermostat
        && thermostat.used
        && (bench.safe.needsCooling()
            || output.channel.device.safe() instanceof SafeSetting.Hold)) {
      command = new Command.SetTemperature(Double.NaN);
    }
    output.kept =
        command != null
            && bench.safe.whyKept(output) != null
            && (output.cutoff == null || output.cutoff.held);
    if (command != null && output.kept) {
      doing.put(output, command);
      Stirrer stirrer = bench.stirrer;
      if (output instanceof Thermostat
          && stirrer != null
          && !(stirrer.channel.device.safe() instanceof SafeSetting.Stop)) {
        stirring = stirrer.resumeWith != null ? stirrer.resumeWith : stirrer.doing();
        stirrer.kept = true;
      }
    }
    return output.kept;
  }

  /** Drives each to its safe state, and gives those that need no longer be kept to {@code stop}. */
  void advance() {
    if (doing.isEmpty() && reasons.isEmpty()) {
      return;
    }
    Map<String, String> now = new LinkedHashMap<>();
    for (Output output : doing.keySet().stream().toList()) {
      String why = bench.safe.whyKept(output);
      Command command = doing.get(output);
      if (why == null
          || !output.kept
          || (output.cutoff != null && !output.cutoff.held)
          || (output instanceof Relay relay && relay.offUnasked)) {
        doing.remove(output);
        stop.accept(output);
        continue;
      }
      now.put(output.name, why);
      if (output instanceof Thermostat thermostat
          && command instanceof Command.SetTemperature last) {
        bench.safe.drive(thermostat, last.celsius(), dispatch);
      } else if (command != null
          && !output.active()
          && output.channel.justUpset(bench.now)
          && output.channel.pollIsCurrent()) {
        dispatch.own(output, command);
      }
    }
    keepStirring();
    tell(now);
  }

  /** A thermostat works only on a stirred vessel, so the stirrer is fed and restarted with it. */
  private void keepStirring() {
    Stirrer stirrer = bench.stirrer;
    if (stirrer == null) {
      return;
    }
    stirrer.kept &= doing.containsKey(bench.thermostat);
    if (stirrer.kept
        && stirring != null
        && !stirrer.active()
        && stirrer.channel.justUpset(bench.now)
        && stirrer.channel.pollIsCurrent()) {
      dispatch.own(stirrer, stirring);
    }
  }

  /** Leaves them as they are. */
  void release() {
    doing.keySet().forEach(output -> output.kept = false);
    doing.clear();
    keepStirring();
    tell(Map.of());
  }

  Map<String, String> reasons() {
    return reasons;
  }

  private void tell(Map<String, String> now) {
    if (!now.equals(reasons)) {
      reasons = Collections.unmodifiableMap(now);
      effects.emit(new Event.Kept(bench.nanos(), reasons));
    }
  }
}
