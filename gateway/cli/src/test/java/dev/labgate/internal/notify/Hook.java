package dev.labgate.internal.notify;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A webhook's receiving end, on loopback. */
public final class Hook implements AutoCloseable {
  public final List<JsonNode> heard = new CopyOnWriteArrayList<>();
  private final HttpServer server;

  /** Answers with these statuses in turn, and then keeps to the last. */
  public Hook(int... statuses) throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          heard.add(new ObjectMapper().readTree(exchange.getRequestBody()));
          exchange.getResponseHeaders().add("Location", url() + "/moved");
          exchange.sendResponseHeaders(statuses[Math.min(heard.size(), statuses.length) - 1], -1);
          exchange.close();
        });
    server.start();
  }

  public String url() {
    return "http://localhost:" + server.getAddress().getPort() + "/hooks/s3cret";
  }

  public List<String> events() {
    return heard.stream().map(message -> message.path("event").asText()).toList();
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
