package dev.labgate.internal.http;

import dev.labgate.internal.files.Names;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The files that are built into the program: the console, its plotting library, and OpenAPI. */
final class Assets {
  static final String ANY_FILE = "/<file>";

  private static final String VENDOR = "vendor/";
  private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/dist/";

  /** No part can be empty or begin with a dot, so no name leaves its folder. */
  private static final Pattern NAME =
      Pattern.compile("(?:[\\w-]+/){0,4}[\\w-][\\w.-]{0,80}\\.(html|js|css|svg|png)");

  private static final Map<String, String> TYPES =
      Map.of(
          "html", ApiResponse.HTML,
          "js", "text/javascript; charset=utf-8",
          "css", "text/css; charset=utf-8",
          "svg", "image/svg+xml",
          "png", "image/png");

  private final Map<String, ApiResponse> read = new ConcurrentHashMap<>();

  /** The last of them takes every path, so they end the table. */
  List<Route> routes() {
    return List.of(
        Route.open(Route.API + "/openapi.json", call -> openApi()),
        Route.open("/", call -> file("index.html")),
        Route.open(ANY_FILE, call -> file(call.path("file"))));
  }

  private ApiResponse openApi() throws IOException {
    ApiResponse reply = read.get("/openapi");
    if (reply == null) {
      reply = ApiResponse.ok(OpenApi.document());
      read.put("/openapi", reply);
    }
    return reply;
  }

  private ApiResponse file(String name) throws IOException {
    Matcher parts = NAME.matcher(name);
    if (!parts.matches()) {
      throw nothingAt(name);
    }
    ApiResponse reply = read.get(name);
    if (reply == null) {
      String resource =
          name.startsWith(VENDOR) ? UPLOT + name.substring(VENDOR.length()) : "/console/" + name;
      try (InputStream in = Assets.class.getResourceAsStream(resource)) {
        if (in == null) {
          throw nothingAt(name);
        }
        reply =
            ApiResponse.bytes(
                200, Objects.requireNonNull(TYPES.get(parts.group(1))), in.readAllBytes());
      }
      read.put(name, reply);
    }
    return reply;
  }

  static Problem nothingAt(String name) {
    return new Problem(
        Problem.Code.NOT_FOUND,
        "there is nothing at " + Names.quote("/" + name) + "; see " + Route.API + "/openapi.json");
  }
}
