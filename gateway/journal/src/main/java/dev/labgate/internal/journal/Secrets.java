package dev.labgate.internal.journal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.labgate.api.bench.Bench;
import dev.labgate.api.bench.Device;
import dev.labgate.api.bench.Link;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Passwords and keys, to be struck from the free text of events. */
public final class Secrets {
  public static final String MARK = "(secret)";

  /** Names and numbers are left alone, or a short password would make the record unreadable. */
  private static final List<String> FREE_TEXT =
      List.of("reason", "raw", "message", "agent", "question", "fallback", "goal");

  private static final int SHORTEST_KEY = 8;
  private static final int LONGEST_PLACEHOLDER = 3;

  private final List<String> values;

  public Secrets(Collection<String> values) {
    this.values =
        values.stream()
            .filter(value -> !value.isBlank())
            .distinct()
            .sorted(Comparator.comparingInt(String::length).reversed())
            .toList();
  }

  /** The bench's passwords, and labgate's own keys and tokens in the environment. */
  public static Secrets of(Bench bench, Map<String, String> environment) {
    List<String> found = new ArrayList<>();
    for (Device device : bench.devices()) {
      if (device.link() instanceof Link.Mqtt link && link.password() != null) {
        found.add(link.password().reveal());
      }
    }
    environment.forEach(
        (name, value) -> {
          if (name.matches("LABGATE_.*(KEY|TOKEN|PASSWORD|SECRET)")) {
            found.addAll(unlessPlaceholder(value));
          } else if (name.matches("OTEL_EXPORTER_OTLP_(\\w+_)?HEADERS")) {
            found.addAll(headerValues(value));
          }
        });
    return new Secrets(found);
  }

  /**
   * A key without the space round it, as it is used. One such as "x" is a part of every reply, and
   * to strike it would leave a run that cannot be replayed.
   */
  public static List<String> unlessPlaceholder(String key) {
    return key.strip().length() > LONGEST_PLACEHOLDER ? List.of(key.strip()) : List.of();
  }

  /** Each as it is written, as it is sent, and without its scheme. A short one is no key. */
  private static List<String> headerValues(String pairs) {
    return Stream.of(pairs.split(",", -1))
        .map(pair -> pair.substring(pair.indexOf('=') + 1).strip())
        .flatMap(
            value ->
                Stream.of(
                    value, percentDecoded(value), percentDecoded(value).replaceFirst("^\\w+ ", "")))
        .filter(value -> value.length() >= SHORTEST_KEY)
        .toList();
  }

  /** A plus sign stays one, as base64 needs. */
  public static String percentDecoded(String text) {
    return URLDecoder.decode(
        text.replace("+", "%2B").replaceAll("%(?!\\p{XDigit}{2})", "%25"), StandardCharsets.UTF_8);
  }

  public Secrets and(Collection<String> more) {
    List<String> all = new ArrayList<>(values);
    all.addAll(more);
    return new Secrets(all);
  }

  public JsonNode removedFrom(JsonNode body) {
    if (values.isEmpty()) {
      return body;
    }
    JsonNode copy = body.deepCopy();
    strike(copy);
    return copy;
  }

  private void strike(JsonNode node) {
    if (node instanceof ObjectNode object) {
      for (String key : FREE_TEXT) {
        String text = object.path(key).textValue();
        if (text != null) {
          for (String value : values) {
            text = text.replace(value, MARK);
          }
          object.put(key, text);
        }
      }
    }
    node.forEach(this::strike);
  }
}
