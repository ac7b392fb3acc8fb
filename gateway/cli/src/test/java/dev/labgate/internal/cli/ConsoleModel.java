package dev.labgate.internal.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.labgate.internal.files.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.Map;

/** A language model for the browser tests. It plans for a goal, and refuses the key otherwise. */
final class ConsoleModel implements AutoCloseable {
  static final String KEY = "sk-console-0123456789abcdef";
  private static final String PLAN =
      "{\"reason\": \"stir\", \"plan\": [{\"stir_rpm\": 300, \"hold_s\": 10}]}";

  private final HttpServer server =
      HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

  ConsoleModel() throws IOException {
    server.createContext("/", ConsoleModel::answer);
    server.start();
  }

  Map<String, String> environment() {
    return Map.of(
        "LABGATE_LLM_URL",
        "http://127.0.0.1:" + server.getAddress().getPort() + "/v1",
        "LABGATE_LLM_MODEL",
        "pocket-1",
        "LABGATE_LLM_KEY",
        KEY);
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private static void answer(HttpExchange call) throws IOException {
    String question =
        Json.MAPPER.readTree(call.getRequestBody()).at("/messages/1/content").asText();
    boolean plans = question.contains("\"goal\"");
    ObjectNode reply = Json.object();
    if (plans) {
      reply.putArray("choices").addObject().putObject("message").put("content", PLAN);
      reply.putObject("usage").put("prompt_tokens", 812).put("completion_tokens", 23);
    } else {
      reply.putObject("error").put("message", "Incorrect API key: " + KEY);
    }
    try (call) {
      call.sendResponseHeaders(plans ? 200 : 401, 0);
      call.getResponseBody().write(reply.toString().getBytes(StandardCharsets.UTF_8));
    }
  }
}
