package dev.labgate.internal.telemetry;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.opentelemetry.proto.collector.trace.v1.ExportTraceServiceRequest;
import io.opentelemetry.proto.trace.v1.Span;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.zip.GZIPInputStream;

/** Takes OTLP over HTTP on loopback, and decodes it with the protocol's own classes. */
final class MockCollector implements AutoCloseable {
  final List<Span> spans = new CopyOnWriteArrayList<>();
  final List<String> requests = new CopyOnWriteArrayList<>();
  volatile int status = 200;
  volatile boolean hangs;
  final CountDownLatch asked = new CountDownLatch(1);
  private final HttpServer server;

  MockCollector() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::take);
    server.start();
  }

  String address() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  private void take(HttpExchange exchange) throws IOException {
    asked.countDown();
    if (hangs) {
      return;
    }
    var headers = exchange.getRequestHeaders();
    requests.add(
        String.join(
            " | ",
            exchange.getRequestURI().getPath(),
            headers.getFirst("Content-Type"),
            headers.getFirst("Authorization")));
    InputStream body = exchange.getRequestBody();
    ExportTraceServiceRequest.parseFrom(
            headers.containsKey("Content-Encoding") ? new GZIPInputStream(body) : body)
        .getResourceSpansList()
        .forEach(
            each -> each.getScopeSpansList().forEach(scope -> spans.addAll(scope.getSpansList())));
    exchange.sendResponseHeaders(status, -1);
    exchange.close();
  }

  List<Span> named(String name) {
    return spans.stream().filter(span -> span.getName().equals(name)).toList();
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
