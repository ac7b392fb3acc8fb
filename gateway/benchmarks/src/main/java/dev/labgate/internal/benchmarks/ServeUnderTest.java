package dev.labgate.internal.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import dev.labgate.internal.files.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** {@code labgate serve} as a user starts it, in a process of its own. */
final class ServeUnderTest {

  final Process process;
  private final String token = UUID.randomUUID().toString();
  private final int port = ScratchDirectory.freePort();
  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final AtomicInteger consoles = new AtomicInteger();

  ServeUnderTest(ScratchDirectory scratch, String name, String... options) throws Exception {
    String[] command =
        Stream.concat(
                Stream.of(
                    ScratchDirectory.program("labgate"), "serve", "--port", Integer.toString(port)),
                Stream.of(options))
            .toArray(String[]::new);
    process = scratch.start(name, Map.of("LABGATE_TOKEN", token), command);
    ScratchDirectory.await(
        name + " to be idle",
        () -> {
          if (!process.isAlive()) {
            throw new IllegalStateException(scratch.log(name));
          }
          return statuses().values().stream().allMatch("idle"::equals);
        });
  }

  /** By bench. */
  Map<String, String> statuses() throws IOException, InterruptedException {
    Map<String, String> statuses = new TreeMap<>();
    for (JsonNode state : Json.MAPPER.readTree(get("benches")).path("items")) {
      statuses.put(state.path("bench").asText(), state.path("status").asText());
    }
    return statuses;
  }

  JsonNode state() throws IOException, InterruptedException {
    return Json.MAPPER.readTree(get("state"));
  }

  String get(String route) throws IOException, InterruptedException {
    return send(request(route));
  }

  /** Sends a request and reads nothing. To close the socket is to leave. */
  Socket ask(String route) throws IOException {
    Socket socket = new Socket(InetAddress.getLoopbackAddress(), port);
    String head =
        "GET /api/v1/%s HTTP/1.1\r\nHost: 127.0.0.1:%d\r\nAuthorization: Bearer %s\r\n\r\n";
    socket
        .getOutputStream()
        .write(head.formatted(route, port, token).getBytes(StandardCharsets.UTF_8));
    return socket;
  }

  double cpuS() {
    return process.info().totalCpuDuration().orElseThrow().toMillis() / 1e3;
  }

  /** A refusal is an {@link IOException}. */
  boolean post(String route, Map<String, String> body) throws IOException, InterruptedException {
    return !send(request(route)
            .header("Content-Type", "application/json")
            .POST(HttpRequest.BodyPublishers.ofString(Json.MAPPER.writeValueAsString(body))))
        .isEmpty();
  }

  /** Reads the event stream, as an open console does, until the gateway ends. */
  void openConsole(String query) throws IOException, InterruptedException {
    HttpResponse<InputStream> stream =
        http.send(
            request("events" + query).header("Accept", "text/event-stream").build(),
            HttpResponse.BodyHandlers.ofInputStream());
    if (stream.statusCode() != 200) {
      throw new IllegalStateException("a console was refused with " + stream.statusCode());
    }
    consoles.incrementAndGet();
    Thread reader =
        new Thread(
            () -> {
              try (InputStream events = stream.body()) {
                events.transferTo(OutputStream.nullOutputStream());
              } catch (IOException ended) {
                // Counted below.
              }
              consoles.decrementAndGet();
            });
    reader.setDaemon(true);
    reader.start();
  }

  int consolesOpen() {
    return consoles.get();
  }

  private HttpRequest.Builder request(String route) {
    return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + "/api/v1/" + route))
        .header("Authorization", "Bearer " + token);
  }

  private String send(HttpRequest.Builder request) throws IOException, InterruptedException {
    HttpResponse<String> response =
        http.send(request.build(), HttpResponse.BodyHandlers.ofString());
    if (response.statusCode() >= 300) {
      throw new IOException(response.statusCode() + " " + response.body());
    }
    return response.body();
  }
}
