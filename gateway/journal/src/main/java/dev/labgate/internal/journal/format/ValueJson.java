package dev.labgate.internal.journal.format;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.labgate.api.Command;
import dev.labgate.api.Outcome;
import dev.labgate.interlock.Alarm;
import dev.labgate.interlock.Trip;
import dev.labgate.internal.files.Json;
import dev.labgate.internal.inventory.Dosed;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The values that several kinds of event hold. */
public final class ValueJson {
  private ValueJson() {}

  /** Adds the command's keys. */
  public static ObjectNode put(ObjectNode json, Command command) {
    if (command instanceof Command.SetTemperature set) {
      return json.put("do", "set_temperature").put("c", set.celsius());
    } else if (command instanceof Command.SetStir set) {
      return json.put("do", "set_stir").put("rpm", set.rpm());
    } else if (command instanceof Command.SetOutput set) {
      return json.put("do", "set_output").put("value", set.value());
    } else if (command instanceof Command.Dose dose) {
      return json.put("do", "dose").put("ml", dose.ml());
    } else if (command instanceof Command.SwitchOn on) {
      return json.put("do", "switch_on").put("lease_s", on.leaseSeconds());
    } else if (command instanceof Command.FeedWatchdog feed) {
      return json.put("do", "feed_watchdog").put("s", feed.seconds());
    } else if (command instanceof Command.Stop) {
      return json.put("do", "stop");
    }
    throw new IllegalArgumentException("the journal has no form for " + command);
  }

  static Command command(JsonNode json) {
    return switch (json.path("do").asText()) {
      case "set_temperature" -> new Command.SetTemperature(number(json.path("c")));
      case "set_stir" -> new Command.SetStir(number(json.path("rpm")));
      case "set_output" -> new Command.SetOutput(number(json.path("value")));
      case "dose" -> new Command.Dose(number(json.path("ml")));
      case "switch_on" -> new Command.SwitchOn(number(json.path("lease_s")));
      case "feed_watchdog" -> new Command.FeedWatchdog(number(json.path("s")));
      case "stop" -> new Command.Stop();
      default -> throw new IllegalArgumentException("unknown command " + json.path("do"));
    };
  }

  /** Adds the outcome's keys. */
  public static ObjectNode put(ObjectNode json, Outcome outcome) {
    if (outcome instanceof Outcome.Failed failed) {
      return json.put("result", "failed").put("reason", failed.reason());
    } else if (outcome instanceof Outcome.Unknown unknown) {
      return json.put("result", "unknown").put("reason", unknown.reason());
    }
    return json.put("result", "confirmed");
  }

  public static Outcome outcome(JsonNode json) {
    return switch (json.path("result").asText()) {
      case "confirmed" -> new Outcome.Confirmed();
      case "failed" -> new Outcome.Failed(json.path("reason").asText());
      default -> new Outcome.Unknown(json.path("reason").asText());
    };
  }

  static ObjectNode put(ObjectNode json, Trip trip) {
    return json.put("rule", trip.rule()).put("source", trip.source()).put("reason", trip.reason());
  }

  static ObjectNode put(ObjectNode json, Alarm alarm) {
    return json.put("rule", alarm.rule())
        .put("source", alarm.source())
        .put("state", word(alarm.state()))
        .put("message", alarm.message());
  }

  /** The body of a {@code dose-revised} event. */
  public static ObjectNode revision(String pump, Dosed dose) {
    return dose.write(device(pump));
  }

  public static ObjectNode device(String name) {
    return Json.object().put("device", name);
  }

  /** NaN is stored as null. */
  public static @Nullable Double orNull(double value) {
    return Double.isNaN(value) ? null : value;
  }

  /** NaN for null or nothing. */
  public static double number(JsonNode json) {
    return json.asDouble(Double.NaN);
  }

  static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  static <E extends Enum<E>> E constant(Class<E> type, JsonNode word) {
    return Enum.valueOf(type, word.asText().toUpperCase(Locale.ROOT));
  }
}
