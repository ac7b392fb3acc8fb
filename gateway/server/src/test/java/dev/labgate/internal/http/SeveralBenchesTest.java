package dev.labgate.internal.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.labgate.internal.service.Health;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SeveralBenchesTest {
  private final Puppet left = new Puppet("simulation");
  private final Puppet right = new Puppet("simulation");
  private ApiServer server;

  @BeforeEach
  void serve(@TempDir Path data) throws IOException {
    server =
        new ApiServer(
            new ServedBenches(List.of(Served.entry("left", left), Served.entry("Right", right))),
            Served.loopback(),
            new ApiServer.Folders(data, data),
            line -> {},
            Served.AMPLE,
            () -> 0);
  }

  @AfterEach
  void close() {
    server.close();
  }

  private Wire.Answer ask(String line, String body, String... headers) throws IOException {
    try (Wire wire = new Wire(server.port())) {
      return wire.ask(line, Served.TOKEN, body, headers).answer();
    }
  }

  @Test
  void aCommandGoesToTheBenchThatItNamesAndNeverToAGuess() throws IOException {
    assertThat(ask("POST /api/v1/commands", Served.DOSE).text())
        .contains("name one of left, Right");
    assertThat(ask("POST /api/v1/commands?bench=middle", Served.DOSE).status()).isEqualTo(404);
    assertThat(
            ask("POST /api/v1/commands?bench=right", Served.DOSE, "Idempotency-Key", "k").status())
        .isEqualTo(200);
    assertThat(ask("POST /api/v1/commands?bench=left", Served.DOSE, "Idempotency-Key", "k").code())
        .isEqualTo("key_reused");
    assertThat(List.of(left.count("send"), right.count("send"))).containsExactly(0L, 1L);
  }

  @Test
  void aStopIsForOneBenchOrElseForAll() throws IOException {
    for (String which : List.of("?bench=left", "", "?bench=mistyped")) {
      assertThat(ask("POST /api/v1/stop" + which, "").status()).isEqualTo(200);
    }
    assertThat(List.of(left.count("stop"), right.count("stop"))).containsExactly(3L, 2L);
  }

  @Test
  void aBenchThatHangsHoldsUpNoOther() throws Exception {
    CompletableFuture<Object> entered = new CompletableFuture<>();
    CompletableFuture<Object> released = new CompletableFuture<>();
    left.answers.put("reset", () -> entered.complete(true) ? released.join() : null);
    try (Wire hung = new Wire(server.port())) {
      hung.ask("POST /api/v1/reset?bench=left", Served.TOKEN, "");
      entered.join();
      assertThat(ask("POST /api/v1/reset?bench=right", "").status()).isEqualTo(200);
    } finally {
      released.complete(null);
    }
  }

  @Test
  void healthIsTheWorstAndEachMetricHasOneHeading() throws IOException {
    right.answers.put("health", () -> Puppet.read("{\"healthy\": false}", Health.class));
    left.answers.put("metrics", () -> "# HELP a A\na{l} 1\n# HELP b B\nb{l} 1\n");
    right.answers.put("metrics", () -> "# HELP a A\na{r} 2\n");
    assertThat(ask("GET /healthz", "").status()).isEqualTo(503);
    assertThat(ask("GET /metrics", "").text())
        .isEqualTo("# HELP a A\na{l} 1\na{r} 2\n# HELP b B\nb{l} 1\n");
  }

  @Test
  void aCommandPastItsTimeDoesNothingUnlessItEndsSomething() throws IOException {
    String reset = "POST /api/v1/reset?bench=left";
    String past = "2020-01-01T00:00:00Z";
    assertThat(ask(reset, "", "Expires-At", past).code()).isEqualTo("expired");
    assertThat(ask(reset, "", "Expires-At", "soon").code()).isEqualTo("bad_request");
    assertThat(left.done).isEmpty();
    assertThat(ask(reset, "", "Expires-At", "2999-01-01T00:00:00+01:00").status()).isEqualTo(200);
    assertThat(ask("POST /api/v1/run/cancel?bench=left", "", "Expires-At", past).status())
        .isEqualTo(200);
  }
}
