package dev.labgate.internal.terminal;

import dev.labgate.api.Command;
import dev.labgate.api.Quantity;
import dev.labgate.interlock.Alarm;
import dev.labgate.interlock.Hold;
import dev.labgate.interlock.Trip;
import dev.labgate.internal.agent.State;
import dev.labgate.internal.report.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The bench's values and events in a chemist's words. */
public final class RunText {
  private RunText() {}

  /** What is known of the vessel; what is not known is left out. */
  public static String state(State state) {
    List<String> parts = new ArrayList<>();
    addKnown(parts, "%.1f °C", state.temperatureC());
    addKnown(parts, "pH %.2f", state.ph());
    addKnown(parts, "%.0f rpm", state.stirRpm());
    for (Quantity other : state.values().others()) {
      addKnown(parts, named(other, "%." + other.decimals() + "f"), state.value(other));
    }
    Boolean open = state.valveOpen();
    if (open != null) {
      parts.add(open ? "valve open" : "valve closed");
    }
    return parts.isEmpty() ? "no good reading" : String.join(", ", parts);
  }

  /** The format of such as {@code air 500.0 sccm}. */
  private static String named(Quantity quantity, String number) {
    return quantity.name() + " " + number + " " + quantity.unit().replace("%", "%%");
  }

  public static String command(Command command) {
    if (command instanceof Command.SetTemperature set) {
      return "setpoint " + number(set.celsius()) + " °C";
    } else if (command instanceof Command.SetStir set) {
      return "speed " + number(set.rpm()) + " rpm";
    } else if (command instanceof Command.SetOutput set) {
      return "setpoint " + number(set.value());
    } else if (command instanceof Command.Dose dose) {
      return "dose of " + number(dose.ml()) + " mL";
    } else if (command instanceof Command.SwitchOn) {
      return "switching on";
    }
    return command instanceof Command.Stop ? "stop" : "watchdog";
  }

  public static String trip(Trip trip) {
    return finding(trip.source(), trip.reason(), trip.rule());
  }

  public static String alarm(Alarm alarm) {
    return finding(alarm.source(), alarm.message(), alarm.rule());
  }

  public static String hold(Hold hold) {
    return finding(hold.source(), hold.reason(), hold.rule())
        + (hold.outputs().isEmpty() ? "" : "; holds " + String.join(", ", hold.outputs()));
  }

  /** Takes, by output, why the safe state keeps it on. */
  public static String kept(Map<String, String> reasons) {
    return reasons.entrySet().stream()
        .map(each -> each.getKey() + " stays on: " + each.getValue())
        .collect(Collectors.joining("; "));
  }

  public static String stayEnded(Set<String> leftOn, List<String> unconfirmed) {
    return (leftOn.isEmpty()
            ? "Nothing needs to stay on any more"
            : "Left to a person, and no longer watched: " + String.join(", ", leftOn))
        + ". Safe state "
        + safeState(unconfirmed);
  }

  public static String safeState(List<String> unconfirmed) {
    return unconfirmed.isEmpty()
        ? "confirmed"
        : "NOT CONFIRMED for " + String.join(", ", unconfirmed) + ". Check the bench by hand.";
  }

  /** As on a stopwatch: {@code 0:04:10}. */
  public static String clock(double seconds) {
    long whole = (long) seconds;
    return String.format(Locale.ROOT, "%d:%02d:%02d", whole / 3600, whole / 60 % 60, whole % 60);
  }

  public static String count(long count, String one, String many) {
    return count + " " + (count == 1 ? one : many);
  }

  public static String number(double value) {
    return Text.number(value, 5);
  }

  private static String finding(String source, String text, String rule) {
    return (text.startsWith(source) ? "" : source + ": ") + text + " [" + rule + "]";
  }

  private static void addKnown(List<String> parts, String format, double value) {
    if (Double.isFinite(value)) {
      parts.add(String.format(Locale.ROOT, format, value));
    }
  }

  public static String latched(Optional<String> failure, String resetCommand) {
    return failure
        .map(why -> "THE TRIP MAY NOT BE LATCHED: " + why)
        .orElse("The trip is latched. Once its cause is gone: " + resetCommand);
  }
}
