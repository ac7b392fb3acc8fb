package dev.labgate.internal.llm;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** An OpenAI-compatible server on loopback. It gives its answers in turn, and keeps to the last. */
final class MockServer implements AutoCloseable {
  static final String KEY = "sk-lab/0123456789abcdef";
  static final ObjectMapper JSON = new ObjectMapper();

  static {
    // Or each answer waits 40 ms for the acknowledgement of its headers.
    System.setProperty("sun.net.httpserver.nodelay", "true");
  }

  interface Answer {
    void give(HttpExchange exchange) throws IOException, InterruptedException;
  }

  record Request(String path, String authorization, JsonNode body) {}

  final List<Request> requests = new CopyOnWriteArrayList<>();
  final CountDownLatch asked = new CountDownLatch(1);
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final HttpServer server;

  MockServer(Answer... answers) throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.setExecutor(threads);
    server.createContext(
        "/",
        exchange -> {
          requests.add(
              new Request(
                  exchange.getRequestURI().getPath(),
                  String.valueOf(exchange.getRequestHeaders().getFirst("Authorization")),
                  JSON.readTree(exchange.getRequestBody())));
          asked.countDown();
          try (exchange) {
            answers[Math.min(requests.size(), answers.length) - 1].give(exchange);
          } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
          }
        });
    server.start();
  }

  static Answer says(String text) {
    return says(text, "stop");
  }

  static Answer says(String text, String finish) {
    ObjectNode body = JSON.createObjectNode();
    body.putArray("choices")
        .addObject()
        .put("finish_reason", finish)
        .putObject("message")
        .put("role", "assistant")
        .put("content", text);
    body.putObject("usage").put("prompt_tokens", 1000).put("completion_tokens", 50);
    return status(200, body.toString());
  }

  static Answer status(int status, String body, String... header) {
    return exchange -> {
      if (header.length > 0) {
        exchange.getResponseHeaders().add(header[0], header[1]);
      }
      byte[] bytes = body.getBytes(StandardCharsets.UTF_8);
      exchange.sendResponseHeaders(status, bytes.length == 0 ? -1 : bytes.length);
      exchange.getResponseBody().write(bytes);
    };
  }

  static Answer silence() {
    return exchange -> new CountDownLatch(1).await();
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/v1";
  }

  /** With more variables, as NAME=VALUE without their prefix. */
  Map<String, String> environment(String... more) {
    Map<String, String> set =
        new HashMap<>(
            Map.of("LABGATE_LLM_URL", url(), "LABGATE_LLM_MODEL", "mock", "LABGATE_LLM_KEY", KEY));
    for (String pair : more) {
      set.put("LABGATE_LLM_" + pair.split("=", 2)[0], pair.split("=", 2)[1]);
    }
    return set;
  }

  JsonNode question(int call) throws IOException {
    return JSON.readTree(requests.get(call).body().at("/messages/1/content").asText());
  }

  @Override
  public void close() {
    threads.shutdownNow();
    server.stop(0);
  }
}
