package dev.labgate.internal.http;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.labgate.internal.files.Names;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The document against the route table. The command line's tests hold it against real answers. */
class OpenApiTest {
  private static Served served;
  private static JsonNode document;

  @BeforeAll
  static void serve(@TempDir Path data) throws IOException {
    served = new Served(data);
    document = served.get("/openapi.json").json();
  }

  @AfterAll
  static void close() throws IOException {
    served.close();
  }

  @Test
  void itHasEachRouteWithItsRoleAndNoOther() {
    List<String> documented = new ArrayList<>();
    document
        .path("paths")
        .forEachEntry(
            (path, methods) ->
                methods.forEachEntry(
                    (method, operation) ->
                        documented.add(
                            method.toUpperCase(Locale.ROOT)
                                + " "
                                + path
                                + " "
                                + operation.path("x-role").asText())));
    assertThat(served.server.routes())
        .filteredOn(route -> !List.of("/", Assets.ANY_FILE).contains(route.path()))
        .extracting(route -> route + " " + (route.role() == null ? "none" : route.role().word()))
        .containsExactlyInAnyOrderElementsOf(documented);
  }

  @Test
  void eachReferenceLeadsSomewhere() {
    assertThat(document.findValuesAsText("$ref"))
        .isNotEmpty()
        .allMatch(reference -> document.at(reference.substring(1)).isObject());
  }

  @Test
  void itHasEachErrorCode() {
    assertThat(document.at("/components/schemas/Error/properties/code/enum"))
        .extracting(JsonNode::asText)
        .containsExactlyInAnyOrderElementsOf(
            Stream.of(Problem.Code.values()).map(code -> Names.fold(code.name())).toList());
  }
}
