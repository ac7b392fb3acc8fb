package dev.labgate.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A client that knows the API only from its OpenAPI document, and holds each exchange to it. */
final class DocumentedClient {
  private static final ObjectMapper JSON = new ObjectMapper();

  /** What other commands define, and the document gives in part. Any other must list each key. */
  private static final Set<String> IN_PART =
      Set.of("Run", "RunBrief", "Diagnosis", "Case", "CampaignResult");

  private record Operation(String method, String path, JsonNode json) {}

  /** The operations that have not yet succeeded. */
  final Set<String> untried = new TreeSet<>();

  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final String url;
  private final JsonNode document;
  private final Map<String, Operation> operations = new HashMap<>();
  private final Map<JsonNode, Schema> schemas = new HashMap<>();
  String token;

  DocumentedClient(String url, String token) throws IOException, InterruptedException {
    this.url = url;
    this.token = token;
    document =
        JSON.readTree(
            http.send(request("/api/v1/openapi.json").build(), HttpResponse.BodyHandlers.ofString())
                .body());
    document
        .at("/components/schemas")
        .forEachEntry(
            (name, schema) ->
                ((ObjectNode) schema).put("additionalProperties", IN_PART.contains(name)));
    document
        .path("paths")
        .forEachEntry(
            (path, methods) ->
                methods.forEachEntry(
                    (method, json) ->
                        operations.put(
                            json.path("operationId").asText(),
                            new Operation(method.toUpperCase(Locale.ROOT), path, json))));
    untried.addAll(operations.keySet());
  }

  /** Must succeed. The body is JSON in single quotes, or empty. */
  JsonNode call(String id, String body, Object... pathParts) throws Exception {
    JsonNode answer = attempt(id, body, pathParts);
    assertThat(answer.has("code")).as("%s gave %s", id, answer).isFalse();
    untried.remove(id);
    return answer;
  }

  JsonNode attempt(String id, String body, Object... pathParts) throws Exception {
    Operation operation = operations.get(id);
    String text = body.replace('\'', '"');
    if (text.isEmpty()) {
      assertThat(operation.json().at("/requestBody/required").asBoolean()).isFalse();
    } else {
      check(
          operation.json().requiredAt("/requestBody/content/application~1json/schema"),
          JSON.readTree(text));
    }
    HttpResponse<String> response =
        http.send(
            request(operation.path().replaceAll("\\{\\w+}", "%s").formatted(pathParts))
                .method(operation.method(), HttpRequest.BodyPublishers.ofString(text))
                .build(),
            HttpResponse.BodyHandlers.ofString());
    JsonNode listed = operation.json().path("responses");
    String status = String.valueOf(response.statusCode());
    JsonNode expected =
        listed.required(listed.has(status) || status.startsWith("2") ? status : "default");
    if (expected.has("$ref")) {
      expected = document.at(expected.get("$ref").asText().substring(1));
    }
    String type =
        response.headers().firstValue("Content-Type").orElseThrow().replaceFirst(";.*", "");
    JsonNode answer =
        type.equals("application/json")
            ? JSON.readTree(response.body())
            : JSON.getNodeFactory().textNode(response.body());
    check(expected.path("content").required(type).path("schema"), answer);
    return answer;
  }

  /** Reads the event stream, checking each event, until the state is as wanted. */
  JsonNode await(Predicate<JsonNode> wanted) throws Exception {
    try (Stream<String> stream =
        http.send(request("/api/v1/events").build(), HttpResponse.BodyHandlers.ofLines()).body()) {
      Iterator<String> lines = stream.iterator();
      while (true) {
        String event = lines.next();
        if (List.of("event: state", "event: news").contains(event)) {
          JsonNode data = JSON.readTree(lines.next().substring("data: ".length()));
          boolean state = event.endsWith("state");
          check(document.at("/components/schemas/" + (state ? "State" : "News")), data);
          if (state && wanted.test(data)) {
            untried.remove("events");
            return data;
          }
        }
      }
    }
  }

  private HttpRequest.Builder request(String path) {
    return HttpRequest.newBuilder(URI.create(url + path))
        .header("Authorization", "Bearer " + token);
  }

  private void check(JsonNode schema, JsonNode value) {
    Schema whole =
        schemas.computeIfAbsent(
            schema,
            part ->
                SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
                    .getSchema(
                        part.<ObjectNode>deepCopy()
                            .<JsonNode>set("components", document.get("components"))));
    assertThat(whole.validate(value)).as("%s", value).isEmpty();
  }
}
