package dev.labgate.internal.http;

import com.fasterxml.jackson.databind.JsonNode;
import dev.labgate.internal.files.Json;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import org.eclipse.jetty.ee10.servlet.HttpOutput;
import org.eclipse.jetty.util.Callback;

/** An answer. Sending it holds no thread, however slowly the client reads. */
record ApiResponse(int status, Map<String, String> headers, Content content) {
  static final String JSON = "application/json";
  static final String HTML = "text/html; charset=utf-8";

  static final ApiResponse DONE = ok(Json.object().put("ok", true));

  /** Writes without blocking, and tells when all has gone or the client has. */
  interface Content {
    void send(HttpOutput out, Callback done);
  }

  /** Begins the work on an answer, and is told how to know that its client has left. */
  interface Later extends Content {
    CompletableFuture<ApiResponse> begin(BooleanSupplier left);

    @Override
    default void send(HttpOutput out, Callback done) {
      throw new IllegalStateException("the answer has not been worked out");
    }
  }

  /** Stands for an answer that takes long, so that its handler's worker is free meanwhile. */
  static ApiResponse later(Later work) {
    return new ApiResponse(0, Map.of(), work);
  }

  static ApiResponse ok(JsonNode json) {
    return json(200, json);
  }

  static ApiResponse json(int status, JsonNode json) {
    return bytes(status, JSON, Json.bytes(json));
  }

  static ApiResponse text(String type, String text) {
    return bytes(200, type, text.getBytes(StandardCharsets.UTF_8));
  }

  static ApiResponse bytes(int status, String type, byte[] bytes) {
    return new ApiResponse(
        status,
        Map.of("Content-Type", type, "Content-Length", String.valueOf(bytes.length)),
        (out, done) -> out.sendContent(ByteBuffer.wrap(bytes), done));
  }

  ApiResponse with(String header, String value) {
    Map<String, String> all = new HashMap<>(headers);
    all.put(header, value);
    return new ApiResponse(status, all, content);
  }

  CompletableFuture<Void> sendTo(HttpServletResponse response) {
    CompletableFuture<Void> sent = new CompletableFuture<>();
    try {
      response.setStatus(status);
      headers.forEach(response::setHeader);
      content.send(
          (HttpOutput) response.getOutputStream(),
          Callback.from(() -> sent.complete(null), failure -> sent.complete(null)));
    } catch (IOException | RuntimeException gone) {
      sent.complete(null);
    }
    return sent;
  }
}
