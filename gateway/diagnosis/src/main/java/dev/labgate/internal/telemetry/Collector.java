package dev.labgate.internal.telemetry;

import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.journal.Secrets;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * Where traces go, by OpenTelemetry's standard variables. There is no default address. It is no
 * record, so that nothing prints its headers, and it loads none of the SDK.
 */
public final class Collector {
  private static final String OTLP = "OTEL_EXPORTER_OTLP_";
  private static final int LONGEST = 8192;

  final URI endpoint;
  final Map<String, String> headers = new LinkedHashMap<>();
  final Duration timeout;
  final String compression;
  final String service;
  final boolean withContent;

  private Collector(Map<String, String> environment) {
    String name = name(environment, "ENDPOINT");
    String address = value(environment, name);
    endpoint =
        address(
            name, name.contains("TRACES") ? address : address.replaceFirst("/?$", "/v1/traces"));
    choice(environment, "PROTOCOL", "http/protobuf");
    compression = choice(environment, "COMPRESSION", "none", "gzip");
    name = name(environment, "TIMEOUT");
    String millis = value(environment, name);
    if (!millis.matches("([1-9]\\d{0,5})?")) {
      throw new BadInput(name + " must be from 1 to 999999 milliseconds");
    }
    timeout = Duration.ofMillis(millis.isEmpty() ? 10_000 : Long.parseLong(millis));
    name = name(environment, "HEADERS");
    for (String pair : value(environment, name).split(",", -1)) {
      if (!pair.isBlank()) {
        header(name, pair);
      }
    }
    String named = value(environment, "OTEL_SERVICE_NAME");
    service = named.isEmpty() ? "labgate" : named;
    withContent =
        value(environment, "OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT")
            .equalsIgnoreCase("true");
  }

  /**
   * Empty unless an endpoint is set and tracing is not turned off.
   *
   * @throws BadInput which names the variable, and never its value
   */
  public static Optional<Collector> of(Map<String, String> environment) {
    boolean off =
        value(environment, name(environment, "ENDPOINT")).isEmpty()
            || value(environment, "OTEL_SDK_DISABLED").equalsIgnoreCase("true")
            || value(environment, "OTEL_TRACES_EXPORTER").equalsIgnoreCase("none");
    return off ? Optional.empty() : Optional.of(new Collector(environment));
  }

  /** Its host and port, for messages. */
  public String host() {
    return endpoint.getAuthority();
  }

  private void header(String variable, String pair) {
    String[] parts = pair.split("=", 2);
    String key = parts[0].strip();
    if (parts.length < 2
        || !key.matches("[\\w!#$%&'*+.^`|~-]+")
        || key.matches("(?i)connection|content-length|expect|host|upgrade")
        || !Secrets.percentDecoded(parts[1].strip()).matches("[ -~]*")) {
      throw new BadInput(
          variable + " must be NAME=VALUE pairs in plain ASCII, separated by commas");
    }
    headers.put(key, Secrets.percentDecoded(parts[1].strip()));
  }

  private static URI address(String variable, String text) {
    try {
      URI uri = new URI(text);
      if (String.valueOf(uri.getScheme()).matches("https?")
          && uri.getHost() != null
          && uri.getUserInfo() == null
          && uri.getPort() <= 65_535) {
        return uri;
      }
    } catch (URISyntaxException e) {
      // Its message would repeat the address, which may hold a password.
    }
    throw new BadInput(
        variable
            + " must be an http:// or https:// address with no password; a key goes in "
            + OTLP
            + "HEADERS");
  }

  private static String choice(Map<String, String> environment, String ending, String... allowed) {
    String name = name(environment, ending);
    String chosen = value(environment, name).toLowerCase(Locale.ROOT);
    if (!chosen.isEmpty() && !List.of(allowed).contains(chosen)) {
      throw new BadInput(name + " must be " + String.join(" or ", allowed));
    }
    return chosen.isEmpty() ? allowed[0] : chosen;
  }

  /** The variable for traces alone goes before the one for all signals. */
  private static String name(Map<String, String> environment, String ending) {
    return value(environment, OTLP + "TRACES_" + ending).isEmpty()
        ? OTLP + ending
        : OTLP + "TRACES_" + ending;
  }

  private static String value(Map<String, String> environment, String name) {
    String value = environment.getOrDefault(name, "").strip();
    if (value.length() > LONGEST) {
      throw new BadInput(name + " is longer than " + LONGEST + " characters");
    }
    return value;
  }
}
