package dev.labgate.internal.emulate.device;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.labgate.api.Clock;
import dev.labgate.api.bench.Role;
import dev.labgate.api.bench.Setting;
import dev.labgate.internal.emulate.wire.Uplink;
import dev.labgate.internal.profile.Manners;
import dev.labgate.internal.profile.Point;
import dev.labgate.internal.profile.Profile;
import dev.labgate.internal.profile.Step;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A device that one or more MQTT profiles describe. It sends a measurement at intervals, and a
 * state, retained, only when that changes.
 */
public final class ProfiledTopics implements MqttDevice {
  private static final JsonMapper JSON = new JsonMapper();
  private static final int LONGEST_MESSAGE = 4096;

  private record Sent(String payload, long nanos) {}

  private final String topic;
  private final List<Profiled> parts;
  private final Station first;
  private final Uplink uplink;
  private final Map<String, Sent> sent = new HashMap<>();
  private boolean up = true;

  private ProfiledTopics(String topic, List<Station> stations, Uplink uplink) {
    this.topic = topic;
    this.uplink = uplink;
    first = stations.get(0);
    parts = stations.stream().map(Profiled::new).toList();
  }

  public static ProfiledTopics start(String topic, List<Station> stations, Uplink uplink) {
    ProfiledTopics device = new ProfiledTopics(topic, stations, uplink);
    device.first.watch(device::look);
    return device;
  }

  /** Its topic is empty if the profile names no availability. */
  public static Will will(String topic, Profile profile) {
    Manners.Topics manners = (Manners.Topics) profile.manners();
    return new Will(manners.availability().replace("{topic}", topic), manners.offline());
  }

  @Override
  public List<String> subscriptions() {
    return parts.stream()
        .flatMap(part -> part.writes().stream())
        .map(write -> name((Point.Topic) write.point()))
        .distinct()
        .toList();
  }

  @Override
  public void connected() {
    for (Profiled part : parts) {
      String presence = will(topic, part.profile).topic();
      if (!presence.isEmpty()) {
        uplink.publish(presence, ((Manners.Topics) part.profile.manners()).online(), true);
      }
    }
    sent.clear();
  }

  @Override
  public void receive(String name, String message) {
    for (Profiled part : parts) {
      Map<Step.Write, Double> writes = writesIn(part, name, message);
      if (!writes.isEmpty()) {
        String text = name + " " + message;
        Heard.Effect effect = part.effectOf(writes.keySet());
        part.station.admit(
            text,
            effect,
            garbled -> {
              part.station.heard(text, effect, garbled ? "garbled" : null);
              part.hear(garbled ? Map.of() : writes);
            },
            () -> {});
      }
    }
  }

  private Map<Step.Write, Double> writesIn(Profiled part, String name, String message) {
    Map<Step.Write, Double> found = new LinkedHashMap<>();
    for (Step.Write write : part.writes()) {
      Point.Topic point = (Point.Topic) write.point();
      if (name(point).equals(name) && message.length() <= LONGEST_MESSAGE) {
        Double raw =
            Texts.read(point.payload(), point.notation(), inside(message, point.path()).strip());
        if (raw != null
            && (write.source() != Step.Source.CONSTANT
                || !point.payload().hasValue()
                || raw == write.constant())) {
          found.put(write, raw);
        }
      }
    }
    return found;
  }

  private static String inside(String message, List<String> path) {
    if (path.isEmpty()) {
      return message;
    }
    try {
      JsonNode node = JSON.readTree(message);
      for (String key : path) {
        node = node.path(key);
      }
      return node.asText();
    } catch (JsonProcessingException notJson) {
      return "";
    }
  }

  private void look() {
    if (up != parts.stream().allMatch(part -> part.station.model().responsive())) {
      up = !up;
      uplink.setRadio(up);
      parts.forEach(Profiled::booted);
    }
    if (!up) {
      return;
    }
    Map<String, Object> messages = new LinkedHashMap<>();
    Map<String, Double> intervals = new HashMap<>();
    for (Profiled part : parts) {
      part.show()
          .forEach(
              (each, raw) -> {
                Point.Topic point = (Point.Topic) each;
                String text = Texts.fill(point.payload(), Texts.show(point.notation(), raw));
                messages.put(
                    name(point),
                    point.path().isEmpty()
                        ? text
                        : nest(messages.get(name(point)), point.path(), text));
                double pollSeconds = part.station.model().device().number(Setting.POLL_S);
                double age = point.maxAgeSeconds();
                intervals.merge(
                    name(point),
                    Double.isInfinite(age) ? age : Math.min(pollSeconds, age / 2),
                    Math::min);
              });
    }
    intervals.forEach(
        (name, seconds) -> publishIfDue(name, String.valueOf(messages.get(name)), seconds));
  }

  private void publishIfDue(String name, String payload, double intervalSeconds) {
    long now = first.scheduler().nanos();
    Sent last = sent.get(name);
    boolean state = Double.isInfinite(intervalSeconds);
    // A switch shows a change at once, and a measurement waits for its turn.
    boolean prompt =
        state
            || parts.stream().allMatch(part -> part.station.model().device().role() != Role.SENSOR);
    if (last == null
        || (prompt && !last.payload().equals(payload))
        || Clock.toSeconds(now - last.nanos()) >= intervalSeconds) {
      sent.put(name, new Sent(payload, now));
      first.emit(payload, text -> uplink.publish(name, text, state));
    }
  }

  private static ObjectNode nest(@Nullable Object soFar, List<String> path, String text) {
    ObjectNode root = soFar instanceof ObjectNode begun ? begun : JSON.createObjectNode();
    ObjectNode node = root;
    for (String key : path.subList(0, path.size() - 1)) {
      node = node.get(key) instanceof ObjectNode child ? child : node.putObject(key);
    }
    String key = path.get(path.size() - 1);
    if (!Double.isNaN(Decimals.parse(text))) {
      node.put(key, new BigDecimal(text));
    } else if (text.matches("true|false")) {
      node.put(key, Boolean.parseBoolean(text));
    } else {
      node.put(key, text);
    }
    return root;
  }

  private String name(Point.Topic point) {
    return point.topic().replace("{topic}", topic);
  }
}
