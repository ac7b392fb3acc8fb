package dev.labgate.internal.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.labgate.internal.journal.EventKinds;
import dev.labgate.internal.journal.Journal;
import dev.labgate.internal.journal.RunSummary;
import dev.labgate.internal.journal.RunWriter;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * What {@code serve} takes to show a run of ten days, against one of a day, and to search thousands
 * of runs. An argument names a data directory that has the first two from an earlier time.
 */
final class HistoryBenchmark {
  private static final int REQUESTS = 15;
  private static final int MANY = 3000;
  private static final int WATCHED_S = 3;
  private static final String RECIPE =
      """
      format: 1
      name: long-hold
      parameters: {duration: 1 d}
      steps:
        - set: {temperature: 37 °C, ph: 7.4, stir: 300 rpm}
        - wait_until: {temperature: 37 °C, ph: 7.4}
          timeout: 1 h
        - hold: {temperature: 37 °C, ph: 7.4, for: $duration}
      """;

  private HistoryBenchmark() {}

  public static void main(String[] args) throws Exception {
    try (ScratchDirectory scratch = new ScratchDirectory()) {
      Path data = args.length > 0 ? Path.of(args[0]) : scratch.path("data");
      if (args.length == 0) {
        record(scratch, data, 24);
        record(scratch, data, 240);
      }
      List<String> runs;
      try (Journal journal = Journal.read(data)) {
        runs = journal.ids().stream().map(id -> "runs/" + id).toList();
        repeat(journal.summary(journal.ids().get(0)), scratch.path("many"));
      }
      ServeUnderTest served = new ServeUnderTest(scratch, "long", "--data", data.toString());
      pages(served, runs.get(0), runs.get(1));
      beside(served, runs.get(0), runs.get(1));
      diagnoses(served, runs.get(0), runs.get(1));
      served.process.destroy();
      search(new ServeUnderTest(scratch, "many", "--data", scratch.path("many").toString()));
    }
  }

  /** It trips at its end, so that a diagnosis has all to do. */
  private static void record(ScratchDirectory scratch, Path data, int hours) throws Exception {
    scratch
        .start(
            "record",
            Map.of(),
            ScratchDirectory.program("labgate"),
            "run",
            "--data=" + data,
            "--recipe=" + scratch.write("hold.yaml", RECIPE),
            "--set=duration=" + hours + "h",
            "--fault=state-jump:thermometer@" + hours + "h=40")
        .waitFor();
  }

  /** A list reads only a run's first and last events. */
  private static void repeat(RunSummary run, Path data) {
    try (Journal journal = Journal.open(data)) {
      for (int i = 0; i < MANY; i++) {
        JsonNode start = run.start().<ObjectNode>deepCopy().put("sample", "S" + i);
        try (RunWriter writer =
            journal.begin("run-" + i, start, RunWriter.Pace.SIMULATED, () -> 0)) {
          writer.append(EventKinds.END, run.end());
        }
      }
    }
  }

  private static void pages(ServeUnderTest served, String day, String tenDays) throws Exception {
    Times.say("plot of 10 days, as the gateway's first: %.0f ms", ms(served, tenDays + "/series"));
    compare("plot", served, day + "/series", tenDays + "/series");
    compare("late steps", served, day + "/steps?from=17000", tenDays + "/steps?from=170000");
  }

  private static void compare(String what, ServeUnderTest served, String day, String tenDays)
      throws Exception {
    Times ofDay = new Times();
    Times ofTen = new Times();
    for (int i = 0; i < REQUESTS; i++) {
      ofDay.add(nanos(served, day));
      ofTen.add(nanos(served, tenDays));
    }
    Times.say(
        "%s: median %.0f ms for 10 days against %.0f ms for 1, %.2f times; at most %.0f ms",
        what,
        ofTen.medianUs() / 1e3,
        ofDay.medianUs() / 1e3,
        ofTen.medianUs() / ofDay.medianUs(),
        ofTen.longestUs() / 1e3);
  }

  /** With every thread for diagnoses and exports at work, and then with their clients gone. */
  private static void beside(ServeUnderTest served, String day, String tenDays) throws Exception {
    double idleMs = medianMs(served, "runs");
    List<Socket> clients = new ArrayList<>();
    for (String route :
        List.of(
            tenDays + "/diagnosis",
            tenDays + "/diagnosis",
            tenDays + "/diagnosis",
            day + "/export",
            tenDays + "/export")) {
      clients.add(served.ask(route));
    }
    double busy = cores(served);
    Times.say(
        "list: median %.1f ms beside three diagnoses and two exports, against %.1f ms; plot: %.0f ms",
        medianMs(served, "runs"), idleMs, medianMs(served, tenDays + "/series"));
    for (Socket client : clients) {
      client.close();
    }
    Times.say(
        "cores in use for %d s after they leave: %.2f, against %.2f before",
        WATCHED_S, cores(served), busy);
  }

  private static void diagnoses(ServeUnderTest served, String day, String tenDays)
      throws Exception {
    for (String run : List.of(day, tenDays)) {
      double cpuS = served.cpuS();
      double firstMs = ms(served, run + "/diagnosis");
      Times.say(
          "diagnosis of %s: %.1f s, %.1f s of CPU time; then %.1f ms",
          run.equals(day) ? "1 day" : "10 days",
          firstMs / 1e3,
          served.cpuS() - cpuS,
          medianMs(served, run + "/diagnosis"));
    }
  }

  private static void search(ServeUnderTest served) throws Exception {
    Times.say(
        "%d runs: the first page %.0f ms, then %.0f ms",
        MANY, ms(served, "runs"), medianMs(served, "runs"));
    Times.say(
        "%d runs: the first search %.0f ms, then %.0f ms; the table as CSV %.0f ms",
        MANY,
        ms(served, "runs?sample=S0"),
        medianMs(served, "runs?q=nothing"),
        medianMs(served, "table?format=csv"));
  }

  private static double cores(ServeUnderTest served) throws InterruptedException {
    double cpuS = served.cpuS();
    TimeUnit.SECONDS.sleep(WATCHED_S);
    return (served.cpuS() - cpuS) / WATCHED_S;
  }

  private static double medianMs(ServeUnderTest served, String route) throws Exception {
    Times times = new Times();
    for (int i = 0; i < REQUESTS; i++) {
      times.add(nanos(served, route));
    }
    return times.medianUs() / 1e3;
  }

  private static double ms(ServeUnderTest served, String route) throws Exception {
    return nanos(served, route) / 1e6;
  }

  private static long nanos(ServeUnderTest served, String route)
      throws IOException, InterruptedException {
    long began = System.nanoTime();
    served.get(route);
    return System.nanoTime() - began;
  }
}
