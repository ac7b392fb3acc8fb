package dev.labgate.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;

/** {@code labgate serve} for the browser tests, and the API by which they check on the console. */
final class ConsoleGateway {
  static final String TOKEN = "console-test-operator-0123456789";
  static final String MARKUP = "<img src=x onerror=alert(1)><b>bold</b>&amp;";

  private static final JsonMapper JSON = new JsonMapper();
  private static final Path ROOT = Path.of(System.getProperty("labgate.root"));

  /** Asks for base until it has had some, then for acid, and gives markup as its reason. */
  private static final String AGENT =
      """
      require('readline').createInterface({ input: process.stdin }).on('line', (line) => {
        const seen = JSON.parse(line);
        const action =
          seen.state.stir_rpm < 250 ? { do: 'set_stir', rpm: 300 }
          : seen.dosed_ml['base-pump'] ? { do: 'dose', reagent: 'acid', ml: 4 }
          : { do: 'dose', reagent: 'base', ml: 3.125 };
        console.log(JSON.stringify({ reason: '%s', actions: [action] }));
      });
      """
          .formatted(MARKUP);

  private static final String RECIPE =
      """
      format: 1
      name: load
      parameters: {sample: the sample}
      steps:
        - ask: Is $sample in?
      """;

  private final HttpClient http = HttpClient.newHttpClient();
  private final ConsoleModel model = new ConsoleModel();
  private final Path dir;
  private final List<String> serve = new ArrayList<>(List.of("serve", "--port", "0"));
  private Process process;
  private String url = "";

  /** It starts in the background, beside the browser. */
  ConsoleGateway(Path dir, String... options) throws IOException {
    this.dir = dir;
    serve.addAll(List.of(options));
    process = launch();
  }

  /** On the reference bench, with approvals, an outside agent and a recipe that asks. */
  static ConsoleGateway reference(Path dir) throws IOException {
    Files.writeString(
        dir.resolve("bench.yaml"),
        Files.readString(ROOT.resolve("config/benches/reference.yaml"))
            + "approvals: {timeout: 2h, commands: [{do: dose, above: 3}]}\n");
    Files.writeString(dir.resolve("agent.js"), AGENT);
    Files.writeString(dir.resolve("load.yaml"), RECIPE);
    return new ConsoleGateway(
        dir, "--bench", "bench.yaml", "--agent", "exec:node agent.js", "--recipe", "load.yaml");
  }

  /** As after a power cut, on another port. */
  void killAndStart() throws Exception {
    kill();
    url = "";
    process = launch();
  }

  String url() throws Exception {
    if (url.isEmpty()) {
      Path out = dir.resolve("serve.out");
      await("its address", () -> Files.readString(out).strip().endsWith("}"));
      url = JSON.readTree(out.toFile()).path("url").asText();
    }
    return url;
  }

  /** Runs another command on the same data, and gives what it prints. */
  JsonNode command(int exitCode, String... arguments) throws Exception {
    List<String> words = new ArrayList<>(List.of(arguments));
    words.addAll(List.of("--json", "--data", data().toString()));
    Printed printed = Printed.by(words.toArray(String[]::new));
    assertThat(printed.code()).as(printed.err()).isEqualTo(exitCode);
    return printed.json();
  }

  Path data() {
    return dir.resolve("data");
  }

  JsonNode state() throws Exception {
    return get("state");
  }

  JsonNode get(String path) throws Exception {
    HttpResponse<String> answer = send(request(path).build());
    assertThat(answer.statusCode()).as(answer.body()).isEqualTo(200);
    return JSON.readTree(answer.body());
  }

  /** Gives the answer, which may be a refusal. */
  JsonNode post(String path, String body) throws Exception {
    HttpRequest request =
        request(path)
            .header("Content-Type", "application/json")
            .POST(HttpRequest.BodyPublishers.ofString(body))
            .build();
    HttpResponse<String> answer = send(request);
    while (answer.statusCode() == 429) {
      Thread.sleep(100);
      answer = send(request);
    }
    return JSON.readTree(answer.body());
  }

  /** A fresh, idle bench, whatever the last test left. */
  void tidy() throws Exception {
    for (JsonNode state : get("benches").path("items")) {
      String bench = "?bench=" + state.path("bench").asText();
      for (JsonNode entry : get("queue" + bench).path("items")) {
        post("queue/" + entry.path("id") + "/remove" + bench, "");
      }
      post("run/cancel" + bench, "");
      await("a fresh vessel", () -> post("simulation/renew" + bench, "").has("ok"));
      await("an idle bench", () -> get("state" + bench).path("status").asText().equals("idle"));
      await("an empty queue", () -> get("queue" + bench).path("items").isEmpty());
      post("queue/continue" + bench, "");
      post("simulation/speed" + bench, "{\"speed\": 10}");
    }
  }

  void signal(String name) throws Exception {
    String kill = "kill -" + name + " " + process.pid();
    assertThat(new ProcessBuilder("bash", "-c", kill).start().waitFor()).isZero();
  }

  void kill() throws InterruptedException {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly().waitFor();
    model.close();
  }

  void await(String what, Callable<Boolean> condition) throws Exception {
    long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(2);
    while (!condition.call()) {
      if (System.nanoTime() - deadline > 0 || !process.isAlive()) {
        throw new AssertionError(
            "waited in vain for " + what + ":\n" + Files.readString(dir.resolve("serve.err")));
      }
      Thread.sleep(100);
    }
  }

  private Process launch() throws IOException {
    List<String> command = new ArrayList<>(List.of(ROOT.resolve("labgate").toString()));
    command.addAll(serve);
    command.addAll(List.of("--json", "--data", data().toString()));
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(dir.toFile())
            .redirectOutput(dir.resolve("serve.out").toFile())
            .redirectError(dir.resolve("serve.err").toFile());
    builder.environment().putAll(model.environment());
    builder.environment().put("LABGATE_NO_BUILD", "1");
    builder.environment().put("LABGATE_TOKEN", TOKEN);
    builder.environment().put("LABGATE_LOCK_DIR", dir.resolve("locks").toString());
    builder.environment().put("JAVA_OPTS", "-XX:TieredStopAtLevel=1");
    return builder.start();
  }

  private HttpRequest.Builder request(String path) throws Exception {
    return HttpRequest.newBuilder(URI.create(url() + "/api/v1/" + path))
        .header("Authorization", "Bearer " + TOKEN);
  }

  private HttpResponse<String> send(HttpRequest request) throws Exception {
    return http.send(request, HttpResponse.BodyHandlers.ofString());
  }
}
