package dev.labgate.internal.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.labgate.internal.files.Json;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What the client is told of the tools. */
record ToolCatalogue(String instructions, List<JsonNode> tools) {
  /** The client is the agent of one run. */
  static ToolCatalogue byHand() throws IOException {
    JsonNode file = read("tools.json");
    return new ToolCatalogue(
        file.path("instructions").asText(), file.path("tools").valueStream().toList());
  }

  /** It may hand a simulation over to goals. */
  static ToolCatalogue both() throws IOException {
    return byHand().withGoals("simulated");
  }

  /** A gateway has the bench, so the tools by hand mean a little else. */
  static ToolCatalogue attached() throws IOException {
    JsonNode meanings = read("goals.json").path("attached_descriptions");
    List<JsonNode> byHand = byHand().tools();
    for (JsonNode tool : byHand) {
      Optional.ofNullable(meanings.get(tool.path("name").asText()))
          .ifPresent(text -> ((ObjectNode) tool).set("description", text));
    }
    return new ToolCatalogue("", byHand).withGoals("attached");
  }

  private ToolCatalogue withGoals(String mode) throws IOException {
    JsonNode file = read("goals.json");
    return new ToolCatalogue(
        (file.path("instructions").path(mode).asText() + " " + instructions).strip(),
        Stream.concat(tools.stream(), file.path("tools").valueStream()).toList());
  }

  /**
   * A schema that several tools share is written out for each, since some clients follow no
   * reference.
   */
  private static JsonNode read(String name) throws IOException {
    try (InputStream in = ToolCatalogue.class.getResourceAsStream(name)) {
      JsonNode file = Json.MAPPER.readTree(in);
      for (JsonNode use : file.path("tools").findParents("$ref")) {
        ObjectNode schema = (ObjectNode) file.at(use.path("$ref").asText().substring(1));
        ((ObjectNode) use).removeAll().setAll(schema);
      }
      return file;
    }
  }
}
