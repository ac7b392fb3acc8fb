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
  private static final List<String> PARTS = List.of("common", "bench", "runs", "review");

  private OpenApi() {}

  static JsonNode document() throws IOException {
    LoaderOptions options = new LoaderOptions();
    options.setAllowDuplicateKeys(false);
    ObjectNode document = Json.object();
    for (String part : PARTS) {
      try (InputStream in = OpenApi.class.getResourceAsStream("openapi/" + part + ".yaml")) {
        Object read = new Yaml(new SafeConstructor(options)).load(in);
        Json.MAPPER.readerForUpdating(document).readValue(Json.MAPPER.writeValueAsBytes(read));
      }
    }
    return document;
  }
}
