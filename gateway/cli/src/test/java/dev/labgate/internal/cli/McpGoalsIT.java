package dev.labgate.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.labgate.internal.access.TokenFile;
import dev.labgate.internal.access.TokenRole;
import dev.labgate.internal.client.GatewayClient;
import dev.labgate.internal.files.Json;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** {@code labgate mcp} by goals, under the official Python client. */
@Execution(ExecutionMode.CONCURRENT)
class McpGoalsIT {
  private static final Path PYTHON = Outside.ROOT.resolve("target/python/bin/python");
  private static final Path CLIENT =
      Outside.ROOT.resolve("gateway/cli/src/test/resources/mcp_goals.py");

  @TempDir Path dir;

  @Test
  void takesASimulatedBenchThroughATitrationAndReadsItsEndPoint() throws Exception {
    JsonNode results =
        new Outside(dir)
            .succeed(PYTHON, CLIENT, "titrate", Outside.LABGATE, "mcp", "--bench", "titration")
            .json();

    assertThat(results.at("/end_points/0/ml").asDouble()).as("%s", results).isBetween(19.8, 20.2);
  }

  @Test
  void aGoalOutlastsTheClientThatAttachedWithAnAgentsToken() throws Exception {
    String token = new TokenFile(dir.resolve("data")).add("assistant", TokenRole.AGENT);
    LaunchedGateway gateway = new LaunchedGateway(dir);
    try {
      GatewayClient person = gateway.bench("reference");
      Outside outside = new Outside(dir).with("LABGATE_TOKEN", gateway.token);
      assertThat(outside.run(Outside.LABGATE, "mcp", "--url", gateway.url).err())
          .contains("an operator's token");

      person.post("/simulation/speed", Json.object().put("speed", 10));
      outside
          .with("LABGATE_TOKEN", token)
          .succeed(PYTHON, CLIENT, "leave", Outside.LABGATE, "mcp", "--url", gateway.url);
      assertThat(person.get("/queue/1").path("status").asText()).isIn("queued", "running");

      person.post("/simulation/speed", Json.object().put("speed", 1000));
      JsonNode entry =
          LaunchedGateway.await(
              person, "/queue/1", now -> now.path("status").asText().equals("done"));
      assertThat(entry.path("outcome").asText()).as("%s", entry).isEqualTo("succeeded");
      assertThat(person.get("/runs/last").at("/result/final/ph").asDouble()).isBetween(7.1, 7.3);
    } finally {
      gateway.kill();
    }
  }
}
