package dev.labgate.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/** {@code labgate emulate} in a directory, and other commands against it, all by the launcher. */
final class EmulatedBench {
  private static final JsonMapper JSON = new JsonMapper();
  private static final long PATIENCE_S = 240;

  /** Most of these processes' work is their start, and little of that is worth compiling. */
  static final String BRIEF_JAVA =
      "-XX:TieredStopAtLevel=1 -XX:CompileThresholdScaling=4 -Xms16m -Xmx128m";

  /** Java is costly to start, and a dozen starts at once would starve the benches that run. */
  private static final Semaphore STARTING = new Semaphore(2, true);

  /** A command and where its output goes. */
  record Launched(Process process, Path out, Path err) {
    int exitCode() throws Exception {
      assertThat(process.waitFor(PATIENCE_S, TimeUnit.SECONDS)).as("ended: %s", text()).isTrue();
      return process.exitValue();
    }

    JsonNode result(int exitCode) throws Exception {
      assertThat(exitCode()).as("exit code of: %s", text()).isEqualTo(exitCode);
      return JSON.readTree(out.toFile());
    }

    String text() throws IOException {
      return Files.readString(err);
    }

    void signal(String name) throws Exception {
      assertThat(
              new ProcessBuilder("bash", "-c", "kill -" + name + " " + process.pid())
                  .start()
                  .waitFor())
          .isZero();
    }
  }

  /** Added to that of each command. */
  final Map<String, String> environment = new HashMap<>();

  /** Stands before each command that is launched from now on. */
  final List<String> prefix = new ArrayList<>();

  /** The data directory of each command that is launched from now on. */
  Path data;

  private final Path dir;
  private final List<Launched> launched = new ArrayList<>();
  private boolean starting;

  EmulatedBench(Path dir) {
    this.dir = dir;
    data = dir.resolve("data");
  }

  Path file() {
    return dir.resolve("bench.yaml");
  }

  Launched emulate(String... options) throws Exception {
    STARTING.acquire();
    starting = true;
    Launched emulator = launch(List.of("emulate", "--out", dir.toString()), options);
    await("the bench file", () -> Files.exists(file()));
    return emulator;
  }

  /** Starts a command on this bench, and returns once it has reached a device. */
  Launched start(String command, String... options) throws Exception {
    Launched gateway = launch(List.of(command, "--bench", file().toString()), options);
    await("a first request", () -> !gateway.process().isAlive() || !requests().isEmpty());
    letOthersStart();
    return gateway;
  }

  Launched run(String target, String maxTime, String... more) throws Exception {
    List<String> options =
        new ArrayList<>(
            List.of(
                "--stage",
                "supervised",
                "--operator",
                "A",
                "--yes",
                "--target",
                target,
                "--max-time",
                maxTime));
    options.addAll(List.of(more));
    return start("run", options.toArray(String[]::new));
  }

  List<JsonNode> truth() throws IOException {
    return lines("truth.jsonl");
  }

  List<JsonNode> requests() throws IOException {
    return lines("commands.jsonl");
  }

  JsonNode now() throws IOException {
    List<JsonNode> truth = truth();
    return truth.get(truth.size() - 1);
  }

  /** The true state once the bench's own clock has moved on by this much. */
  JsonNode after(double seconds) throws Exception {
    double until = now().path("time_s").asDouble() + seconds;
    return awaitTruth(seconds + " s to pass", state -> state.path("time_s").asDouble() >= until);
  }

  JsonNode awaitTruth(String what, Predicate<JsonNode> wanted) throws Exception {
    await(what, () -> wanted.test(now()));
    return now();
  }

  void close() throws InterruptedException {
    letOthersStart();
    for (Launched each : launched) {
      each.process().destroyForcibly().waitFor();
    }
  }

  void letOthersStart() {
    if (starting) {
      starting = false;
      STARTING.release();
    }
  }

  Launched launch(List<String> arguments, String... options) throws IOException {
    // A test that has loaded jSerialComm leaves this process, and its children, deaf to SIGHUP.
    List<String> command = new ArrayList<>(List.of("env", "--default-signal=HUP"));
    command.addAll(prefix);
    command.add(System.getProperty("labgate.root") + "/labgate");
    command.addAll(arguments);
    command.addAll(List.of(options));
    command.addAll(List.of("--json", "--data", data.toString()));
    Path out = dir.resolve(launched.size() + ".out");
    Path err = dir.resolve(launched.size() + ".err");
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectOutput(out.toFile()).redirectError(err.toFile());
    builder.environment().put("LABGATE_NO_BUILD", "1");
    builder.environment().put("JAVA_OPTS", BRIEF_JAVA);
    builder.environment().putAll(environment);
    launched.add(new Launched(builder.start(), out, err));
    return launched.get(launched.size() - 1);
  }

  void await(String what, Callable<Boolean> condition) throws Exception {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(PATIENCE_S);
    while (!condition.call()) {
      if (System.nanoTime() - deadline > 0 || !launched.get(0).process().isAlive()) {
        throw new AssertionError(
            "waited in vain for " + what + ":\n" + launched.get(launched.size() - 1).text());
      }
      Thread.sleep(200);
    }
  }

  private List<JsonNode> lines(String name) throws IOException {
    String text = Files.readString(dir.resolve(name));
    List<JsonNode> lines = new ArrayList<>();
    for (String line : text.substring(0, text.lastIndexOf('\n') + 1).lines().toList()) {
      lines.add(JSON.readTree(line));
    }
    return lines;
  }
}
