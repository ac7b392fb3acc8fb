package dev.labgate.internal.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import dev.labgate.internal.files.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** How long {@code --help} takes, and how much memory {@code serve} holds. Linux only. */
final class FootprintBenchmark {
  private static final int STARTS = 11;
  private static final int SERVED_S = 60;
  private static final int BENCHES = 4;

  private FootprintBenchmark() {}

  public static void main(String[] args) throws Exception {
    try (ScratchDirectory scratch = new ScratchDirectory()) {
      String labgate = ScratchDirectory.program("labgate");
      Times help = new Times();
      Times java = new Times();
      for (int i = 0; i < STARTS; i++) {
        help.add(scratch.time(labgate, "--help"));
        java.add(scratch.time("java", "-version"));
      }
      Times.say(
          "--help: median %.0f ms against %.0f ms for java -version, %.1f times",
          help.medianUs() / 1e3, java.medianUs() / 1e3, help.medianUs() / java.medianUs());

      memory(
          "simulated, at 100 times real time",
          new ServeUnderTest(scratch, "simulated", "--speed", "100"));
      List<Path> emulated = new ArrayList<>();
      for (int number = 1; number <= BENCHES; number++) {
        emulated.add(emulate(scratch, "bench-" + number));
      }
      memory("on its real drivers", drive(scratch, "one", emulated.subList(0, 1)));
      memory(BENCHES + " benches on their real drivers", drive(scratch, "all", emulated));
    }
  }

  /** The file of a reference bench with this name, whose emulators are running. */
  private static Path emulate(ScratchDirectory scratch, String name) throws Exception {
    Path out = scratch.path(name);
    scratch.start(
        name, Map.of(), ScratchDirectory.program("labgate"), "emulate", "--out", out.toString());
    Path bench = out.resolve("bench.yaml");
    ScratchDirectory.await("the emulators", () -> Files.exists(bench));
    return Files.writeString(
        out.resolve("named.yaml"),
        Files.readString(bench).replaceFirst("(?m)^name: .*", "name: " + name));
  }

  private static ServeUnderTest drive(ScratchDirectory scratch, String name, List<Path> benches)
      throws Exception {
    List<String> options = new ArrayList<>(List.of("--stage", "supervised"));
    benches.forEach(bench -> options.add("--bench=" + bench));
    return new ServeUnderTest(scratch, name, options.toArray(String[]::new));
  }

  /** With a run under way on each bench, a console open on it, and its history looked at. */
  private static void memory(String name, ServeUnderTest served) throws Exception {
    double idleMb = megabytes(served, "VmRSS");
    List<String> benches = List.copyOf(served.statuses().keySet());
    for (String bench : benches) {
      served.openConsole("?bench=" + bench);
      served.post("runs?bench=" + bench, Map.of("target", "temperature=37,ph=7.4,stir=300"));
    }
    TimeUnit.SECONDS.sleep(SERVED_S);
    Times.say("after %d s: %s", SERVED_S, served.statuses());
    for (String bench : benches) {
      JsonNode state = Json.MAPPER.readTree(served.get("state?bench=" + bench));
      for (String view : List.of("/series", "/steps", "/diagnosis")) {
        served.get("runs/" + state.at("/run/id").asText() + view);
      }
    }
    Times.say(
        "serve, %s: at most %.0f MB resident, against %.0f MB just after its start",
        name, megabytes(served, "VmHWM"), idleMb);
    served.process.destroy();
    served.process.waitFor();
  }

  private static double megabytes(ServeUnderTest served, String key) throws IOException {
    return Files.readAllLines(Path.of("/proc/" + served.process.pid() + "/status")).stream()
        .filter(line -> line.startsWith(key))
        .mapToDouble(line -> Double.parseDouble(line.replaceAll("\\D", "")) * 1024 / 1e6)
        .findFirst()
        .orElseThrow();
  }
}
