package dev.labgate.internal.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.labgate.internal.files.Json;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;

/** The API's reference, which is kept as one file for each group of routes. */
final class OpenApi {
  private static final List<String> PARTS = List.of("common", "bench", "queue", "runs", "review");

  private OpenApi() {}

  static JsonNode document() throws IOException {
    LoaderOptions options = new LoaderOptions();
    options.setAllowDuplicateKeys(false);
    ObjectNode document = Json.object();
    for (String part : PARTS) {
      try (InputStream in = OpenApi.class.getResourceAsStream("openapi/" + part + ".yaml")) {
        JsonNode read = Json.tree(new Yaml(new SafeConstructor(options)).<Object>load(in));
        read.path("paths")
            .forEach(
                path ->
                    path.forEachEntry((method, operation) -> addShared(part, method, operation)));
        Json.MAPPER.readerForUpdating(document).readValue(read);
      }
    }
    return document;
  }

  /** The parameters that the server reads before any route does. */
  private static void addShared(String part, String method, JsonNode operation) {
    String id = operation.path("operationId").asText();
    if (List.of("bench", "queue").contains(part) || List.of("start", "metrics").contains(id)) {
      refer(operation, "whichBench");
    }
    if (method.equals("post") && !id.equals("stop")) {
      refer(operation, "expiresAt");
    }
  }

  private static void refer(JsonNode operation, String parameter) {
    operation
        .withArrayProperty("parameters")
        .addObject()
        .put("$ref", "#/components/parameters/" + parameter);
  }
}
