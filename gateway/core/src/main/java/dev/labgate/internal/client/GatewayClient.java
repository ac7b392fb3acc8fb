package dev.labgate.internal.client;

import com.fasterxml.jackson.databind.JsonNode;
import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.files.Json;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Calls the HTTP API. A call throws a {@link GatewayRefusal} for an error, and an {@link
 * IOException} if no answer came, in which case a command may have been carried out.
 */
public final class GatewayClient {
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  private final HttpClient http =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .connectTimeout(Duration.ofSeconds(5))
          .build();
  private final String url;
  private final String token;
  private final @Nullable String bench;

  /** {@code bench} is needed only if the gateway has several. */
  public GatewayClient(String url, String token, @Nullable String bench) {
    if (!url.matches("https?://[\\w.:\\[\\]-]+(/[\\w./-]*)?")) {
      // It is not repeated, since a console's link has a token in it.
      throw new BadInput("a gateway's address is of the form http://127.0.0.1:8080");
    } else if (!token.matches("[!-~]+")) {
      throw new BadInput("a token is one word of visible ASCII characters");
    }
    this.url = url.replaceFirst("/+$", "");
    this.token = token;
    this.bench = bench;
  }

  public String url() {
    return url;
  }

  /** The path is from {@code /api/v1}, with any query. */
  public JsonNode get(String path) throws IOException, InterruptedException {
    return send(request(path));
  }

  public JsonNode post(String path, JsonNode body) throws IOException, InterruptedException {
    return send(
        request(path)
            .header("Content-Type", "application/json")
            .POST(HttpRequest.BodyPublishers.ofByteArray(Json.bytes(body))));
  }

  /** As one part of a path, or one value of a query. */
  public static String encode(String text) {
    return URLEncoder.encode(text, StandardCharsets.UTF_8).replace("+", "%20");
  }

  private HttpRequest.Builder request(String path) {
    String which = bench == null ? "" : (path.contains("?") ? "&" : "?") + "bench=" + encode(bench);
    return BadInput.whenRefused(
            () -> HttpRequest.newBuilder(URI.create(url + "/api/v1" + path + which)))
        .timeout(PATIENCE)
        .header("Authorization", "Bearer " + token);
  }

  private JsonNode send(HttpRequest.Builder request) throws IOException, InterruptedException {
    HttpResponse<byte[]> response =
        http.send(request.build(), HttpResponse.BodyHandlers.ofByteArray());
    JsonNode answer = Json.MAPPER.readTree(response.body());
    if (response.statusCode() >= 300) {
      throw new GatewayRefusal(
          response.statusCode(), answer.path("error").asText("HTTP " + response.statusCode()));
    }
    return answer;
  }
}
