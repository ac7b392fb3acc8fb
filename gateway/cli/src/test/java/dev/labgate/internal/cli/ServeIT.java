package dev.labgate.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.labgate.internal.cli.EmulatedBench.Launched;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** {@code serve} on the emulators, with Prometheus and mosquitto looking on. */
@Execution(ExecutionMode.CONCURRENT)
class ServeIT {
  private static final Path MONITORING =
      Path.of(System.getProperty("labgate.root"), "config/monitoring");
  private static final JsonMapper JSON = new JsonMapper();
  private static final HttpClient HTTP = HttpClient.newHttpClient();

  @TempDir Path dir;
  private final List<Process> others = new ArrayList<>();
  private EmulatedBench bench;
  private String url;
  private String token;

  @AfterEach
  void end() throws InterruptedException {
    for (Process each : others) {
      each.destroyForcibly().waitFor();
    }
    if (bench != null) {
      bench.close();
    }
  }

  @Test
  void promtoolAcceptsTheRulesAndTheirTests() throws Exception {
    assertThat(output("promtool", "test", "rules", MONITORING + "/alerts.test.yml"))
        .contains("SUCCESS");
  }

  @Test
  void aKilledGatewayIsSeenOfflineAndTheNextStopsWhatItLeftOn() throws Exception {
    int broker = mosquitto();
    Launched first = serve(broker);
    until(state -> state.path("status").asText().equals("idle"));
    post("/runs", "{\"target\": \"temperature=40,stir=300,valve=open\"}");
    bench.awaitTruth("heating", truth -> truth.path("thermostat_on").asBoolean());
    bench.await("running", () -> retained(broker).path("status").asText().equals("running"));

    first.process().destroyForcibly().waitFor();
    bench.await("the will", () -> retained(broker).path("status").asText().equals("offline"));

    Launched second = gateway();
    until(state -> state.path("status").asText().equals("idle"));
    JsonNode truth = bench.after(1);
    assertThat(truth.path("thermostat_on").asBoolean(true)).isFalse();
    assertThat(truth.path("valve").asText()).isEqualTo("closed");

    post("/runs/last/resume", "{}");
    bench.awaitTruth("heating again", now -> now.path("thermostat_on").asBoolean());
    second.signal("TERM");
    assertThat(second.exitCode()).isZero();
    assertThat(bench.after(1).path("thermostat_on").asBoolean(true)).isFalse();
    assertThat(retained(broker).path("online").asBoolean(true)).isFalse();
  }

  @Test
  void aTripBetweenRunsIsLatchedToldAndAlertedAndTheCommandLineResetsIt() throws Exception {
    int broker = mosquitto();
    serve(broker);
    String prometheus = prometheus();
    until(state -> state.path("status").asText().equals("idle"));
    assertThat(post("/commands", "{\"action\": {\"do\": \"set_valve\", \"open\": true}}"))
        .contains("confirmed");
    assertThat(subscribe(broker, "lab", "-c", "-i", "pager", "-E")).isEmpty();

    assertThat(bench.start("stop").result(0).path("via").asText()).isEqualTo("gateway");
    bench.awaitTruth("a closed valve", truth -> truth.path("valve").asText().equals("closed"));
    assertThat(subscribe(broker, "lab", "-c", "-i", "pager", "-C", "1")).contains("TRIPPED");
    assertThat(dir.resolve("data/latches")).isDirectoryContaining("glob:**.json");
    bench.await("the alert", () -> alerts(prometheus).contains("LabgateTripped"));
    Path scrape = Files.writeString(dir.resolve("scrape"), get(url + "/metrics", token));
    assertThat(
            output(
                new ProcessBuilder("promtool", "check", "metrics").redirectInput(scrape.toFile())))
        .doesNotContain("labgate_", "error");

    bench.start("reset", "--operator", "B").result(0);
    until(state -> state.path("status").asText().equals("idle"));
    assertThat(dir.resolve("data/latches")).isDirectoryNotContaining("glob:**.json");

    String runs = url + "/api/v1/runs";
    String log =
        runs + "/" + JSON.readTree(get(runs, token)).at("/items/0/run_id").asText() + "/log";
    bench.await("the reset's record", () -> get(log, token).contains("reset the trip"));
    assertThat(JSON.readTree(get(log, token)).path("items"))
        .extracting(line -> line.path("who").asText() + ": " + line.path("text").asText())
        .anyMatch(line -> line.matches(".+: commanded: open the valve"))
        .anyMatch(line -> line.contains("trip: emergency stop"))
        .contains("B: reset the trip");
  }

  private Launched serve(int broker) throws Exception {
    bench = new EmulatedBench(dir);
    bench.emulate();
    Files.writeString(
        bench.file(),
        "\nnotify:\n  - mqtt: {broker: \"tcp://127.0.0.1:" + broker + "\", topic: lab}\n",
        StandardOpenOption.APPEND);
    return gateway();
  }

  private Launched gateway() throws Exception {
    Launched gateway = bench.start("serve", "--stage", "supervised", "--port", "0");
    bench.await(
        "the address",
        () -> Files.readString(gateway.out()).endsWith("}\n") || !gateway.process().isAlive());
    JsonNode where = JSON.readTree(gateway.out().toFile());
    assertThat(where.has("link_file")).as(gateway.text()).isTrue();
    url = where.path("url").asText();
    token =
        Files.readString(Path.of(where.path("link_file").asText())).strip().split("#token=", 2)[1];
    return gateway;
  }

  private void until(Predicate<JsonNode> wanted) throws Exception {
    bench.await("a state", () -> wanted.test(JSON.readTree(get(url + "/api/v1/state", token))));
  }

  private String post(String path, String body) throws Exception {
    HttpResponse<String> reply =
        HTTP.send(
            HttpRequest.newBuilder(URI.create(url + "/api/v1" + path))
                .header("Authorization", "Bearer " + token)
                .POST(HttpRequest.BodyPublishers.ofString(body))
                .build(),
            HttpResponse.BodyHandlers.ofString());
    assertThat(reply.statusCode()).as(reply.body()).isLessThan(300);
    return reply.body();
  }

  private static String get(String address, String bearer) throws Exception {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(address))
            .header("Authorization", "Bearer " + bearer)
            .build();
    return HTTP.send(request, HttpResponse.BodyHandlers.ofString()).body();
  }

  /** With the shipped configuration, but for the address and a quicker pace. */
  private String prometheus() throws IOException {
    Files.copy(MONITORING.resolve("alerts.yml"), dir.resolve("alerts.yml"));
    Files.writeString(dir.resolve("token"), token);
    Path config =
        Files.writeString(
            dir.resolve("prometheus.yml"),
            Files.readString(MONITORING.resolve("prometheus.yml"))
                .replace("127.0.0.1:8080", URI.create(url).getAuthority())
                .replace("interval: 5s", "interval: 2s"));
    String address = "127.0.0.1:" + freePort();
    others.add(
        new ProcessBuilder(
                "prometheus",
                "--config.file=" + config,
                "--storage.tsdb.path=" + dir.resolve("tsdb"),
                "--web.listen-address=" + address)
            .redirectErrorStream(true)
            .redirectOutput(dir.resolve("prometheus.log").toFile())
            .start());
    return "http://" + address;
  }

  private static String alerts(String prometheus) throws Exception {
    try {
      return get(prometheus + "/api/v1/alerts", "none");
    } catch (IOException notYetListening) {
      return "";
    }
  }

  private int mosquitto() throws IOException {
    int port = freePort();
    Path config =
        Files.writeString(
            dir.resolve("mosquitto.conf"),
            "listener " + port + " 127.0.0.1\nallow_anonymous true\n");
    String program =
        Files.exists(Path.of("/usr/sbin/mosquitto")) ? "/usr/sbin/mosquitto" : "mosquitto";
    Process broker =
        new ProcessBuilder(program, "-c", config.toString()).redirectErrorStream(true).start();
    others.add(broker);
    assertThat(
            broker
                .inputReader(StandardCharsets.UTF_8)
                .lines()
                .anyMatch(line -> line.endsWith("running")))
        .isTrue();
    return port;
  }

  private static JsonNode retained(int broker) throws Exception {
    String text = subscribe(broker, "lab/state/+", "--retained-only", "-C", "1");
    return text.startsWith("{") ? JSON.readTree(text) : MissingNode.getInstance();
  }

  private static String subscribe(int broker, String topic, String... options) throws Exception {
    List<String> command =
        new ArrayList<>(
            List.of("mosquitto_sub", "-h", "127.0.0.1", "-p", "" + broker, "-q", "1", "-W", "60"));
    command.addAll(List.of("-t", topic));
    command.addAll(List.of(options));
    return output(new ProcessBuilder(command));
  }

  private static String output(String... command) throws Exception {
    return output(new ProcessBuilder(command));
  }

  private static String output(ProcessBuilder command) throws Exception {
    Process process = command.redirectErrorStream(true).start();
    String text = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    process.waitFor();
    return text;
  }

  private static int freePort() throws IOException {
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return free.getLocalPort();
    }
  }
}
