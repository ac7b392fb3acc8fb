package dev.labgate.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.labgate.internal.client.GatewayClient;
import dev.labgate.internal.files.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** A queue in a gateway of two benches, worked from the command line. */
@Execution(ExecutionMode.CONCURRENT)
class QueueIT {
  @TempDir Path dir;
  private LaunchedGateway gateway;
  private GatewayClient client;

  @AfterEach
  void kill() throws InterruptedException {
    gateway.kill();
  }

  @Test
  void aKillInTheMiddleOfTenLosesNoneAndRunsNoneTwice() throws Exception {
    Files.writeString(
        dir.resolve("stir.yaml"),
        "format: 1\nname: stir\nparameters: {time: 1 min}\nsteps:\n  - set: {stir: 300}\n  - wait: $time\n");
    serve();
    List<String> samples = IntStream.rangeClosed(1, 10).mapToObj(i -> "S" + i).toList();
    for (String sample : samples) {
      queue(
          "add",
          "--recipe",
          dir.resolve("stir.yaml").toString(),
          "--sample",
          sample,
          "--set",
          "time=" + (sample.equals("S5") ? "90 h" : "1 min"));
    }
    assertThat(command("add", "--recipe", "stir.yaml", "--set", "time=soon").code()).isEqualTo(2);
    LaunchedGateway.await(
        client,
        "/state",
        state ->
            state.at("/run/task").asText().contains("90 h") && state.at("/run/steps").asInt() > 1);

    kill();
    serve();
    LaunchedGateway.await(
        client, "/queue", now -> now.path("why").asText().equals("entry 5 was interrupted"));
    assertThat(queue("list").path("items")).hasSize(5);
    queue("continue");
    // The other bench's stop is not this one's.
    gateway.bench("cheap").post("/stop", Json.object());
    JsonNode ended =
        LaunchedGateway.await(client, "/queue", now -> now.path("status").asText().equals("idle"))
            .path("ended");

    assertThat(ended)
        .extracting(entry -> entry.path("outcome").asText())
        .filteredOn("succeeded"::equals)
        .hasSize(9);
    assertThat(client.get("/table").path("items"))
        .extracting(row -> row.path("sample").asText())
        .containsExactlyInAnyOrderElementsOf(samples);
    assertThat(client.get("/runs/last").path("sample").asText()).isEqualTo("S10");
    assertThatThrownBy(() -> gateway.bench("cheap").get("/runs/last"))
        .hasMessageContaining("has no run");
    assertThat(client.get("/benches").path("items"))
        .extracting(state -> state.path("status").asText())
        .containsExactly("idle", "tripped");
  }

  private void serve() throws Exception {
    gateway =
        new LaunchedGateway(
            dir, "--recipe", "stir.yaml", "--bench", "reference", "--bench", "cheap");
    client = gateway.bench("reference");
    gateway.bench("cheap").post("/simulation/speed", Json.object().put("speed", 10));
  }

  private Printed command(String... words) {
    return Printed.by(
        Stream.of(
                new String[] {"queue"},
                words,
                new String[] {
                  "--json", "--bench", "reference", "--data", dir.resolve("data").toString()
                })
            .flatMap(Stream::of)
            .toArray(String[]::new));
  }

  private JsonNode queue(String... words) throws IOException {
    Printed printed = command(words);
    assertThat(printed.code()).as(printed.err()).isZero();
    return Json.MAPPER.readTree(printed.out());
  }
}
