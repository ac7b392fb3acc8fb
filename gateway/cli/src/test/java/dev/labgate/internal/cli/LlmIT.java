package dev.labgate.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.sun.net.httpserver.HttpServer;
import dev.labgate.internal.cli.EmulatedBench.Launched;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** The program, with its settings from the environment, against a mock of a model's server. */
@Execution(ExecutionMode.CONCURRENT)
class LlmIT {
  private static final String KEY = "sk-lab-0123456789abcdef";

  /** With status 0, it never comes. */
  private record Answer(int status, String body) {
    static Answer says(String text) {
      return new Answer(
          200, "{\"choices\": [{\"message\": {\"content\": " + TextNode.valueOf(text) + "}}]}");
    }
  }

  @TempDir Path dir;
  private final AtomicInteger calls = new AtomicInteger();
  private EmulatedBench bench;
  private HttpServer server;

  @BeforeEach
  void prepare() throws IOException {
    bench = new EmulatedBench(dir);
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.start();
    bench.environment.putAll(
        Map.of(
            "LABGATE_LLM_URL",
            "http://127.0.0.1:" + server.getAddress().getPort() + "/v1",
            "LABGATE_LLM_MODEL",
            "mock",
            "LABGATE_LLM_KEY",
            KEY,
            "LABGATE_LLM_TIMEOUT",
            "1h"));
  }

  @AfterEach
  void endAll() throws InterruptedException {
    server.stop(0);
    bench.close();
  }

  private void serve(Answer... answers) {
    server.createContext(
        "/",
        exchange -> {
          exchange.getRequestBody().readAllBytes();
          Answer answer = answers[Math.min(calls.incrementAndGet(), answers.length) - 1];
          if (answer.status() != 0) {
            exchange.sendResponseHeaders(answer.status(), 0);
            exchange.getResponseBody().write(answer.body().getBytes(StandardCharsets.UTF_8));
            exchange.close();
          }
        });
  }

  private JsonNode replay() throws IOException {
    server.stop(0);
    return Printed.by("replay", "last", "--json", "--data", dir + "/data").json();
  }

  @Test
  void aRunOfEveryKindOfReplyLeaksNoKeyAndReplaysWithTheServerGone() throws Exception {
    serve(
        new Answer(500, KEY),
        Answer.says(
            "```json\n{\"reason\": \"" + KEY + "\", \"actions\": [\"speed_up_stir\"]}\n```"),
        Answer.says("{\"actions\": [\"" + KEY),
        Answer.says("{\"actions\": [{\"do\": \"set_temperature\", \"c\": 150}]}"),
        Answer.says(""),
        Answer.says(KEY.repeat(100_000)),
        new Answer(401, "Incorrect key: " + KEY));
    Launched run =
        bench.launch(
            List.of("run", "--agent", "llm", "--target", "stir=300", "--report", dir + "/r"));
    JsonNode result = run.result(0);
    assertThat(result.at("/truth/safe").asBoolean()).isTrue();
    assertThat(result.at("/llm/unusable_replies").asInt()).isEqualTo(3);
    assertThat(run.text()).contains("the rule agent takes over", "Incorrect key: (secret)");

    JsonNode replay = replay();
    assertThat(replay.path("identical").asBoolean()).isTrue();
    assertThat(replay.path("decisions")).isEqualTo(result.path("steps"));
    // The journal is compressed, so it is searched as it is exported too.
    assertThat(
            Printed.by("runs", "export", "last", "--format", "jsonl", "--data", dir + "/data")
                .out())
        .contains("\"tokens_in\"", "\"status\":500", "(secret)")
        .doesNotContain(KEY);
    try (Stream<Path> files = Files.walk(dir)) {
      assertThat(files.filter(Files::isRegularFile))
          .hasSizeGreaterThan(3)
          .allSatisfy(
              file -> assertThat(file).content(StandardCharsets.ISO_8859_1).doesNotContain(KEY));
    }
  }

  @Test
  void aSupervisedPlanWaitsForAPerson() throws Exception {
    serve(Answer.says("{\"plan\": [{\"valve\": \"open\", \"hold_s\": 0}]}"));
    bench.emulate();
    Launched run =
        bench.start("run", "--goal", "purge", "--stage", "supervised", "--operator", "A", "--yes");
    bench.await("the plan", () -> !run.process().isAlive() || run.text().contains("answer yes"));
    bench.after(1);
    assertThat(bench.truth()).noneMatch(state -> state.path("valve").asText().equals("open"));
    assertThat(Printed.by("answer", "yes", "--bench", bench.file() + "", "--operator", "Bo").out())
        .contains("Carry out this plan? valve=open.");

    assertThat(run.result(0).at("/final/valve").asText()).isEqualTo("open");
    assertThat(replay().path("identical").asBoolean()).isTrue();
  }

  @Test
  void aStopGetsThroughAndEndsTheRunWhileTheModelIsSilent() throws Exception {
    serve(new Answer(0, ""));
    bench.emulate();
    Launched run = bench.run("stir=300", "1h", "--agent", "llm");
    bench.await("the question", () -> !run.process().isAlive() || calls.get() > 0);
    Printed stop = Printed.by("stop", "--bench", bench.file() + "", "--data", dir + "/data");
    assertThat(stop.code()).as(stop.err()).isZero();

    assertThat(run.result(3).path("unconfirmed")).isEmpty();
    assertThat(calls).hasValue(1);
    assertThat(replay().path("identical").asBoolean()).isTrue();
  }
}
