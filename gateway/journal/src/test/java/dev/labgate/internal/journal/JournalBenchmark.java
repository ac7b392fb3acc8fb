package dev.labgate.internal.journal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.labgate.internal.agent.Target;
import dev.labgate.internal.files.Json;
import dev.labgate.internal.journal.catalog.RunCatalog;
import dev.labgate.internal.journal.catalog.RunFilter;
import dev.labgate.internal.journal.export.Exports;
import dev.labgate.internal.journal.export.RunOverview;
import dev.labgate.internal.journal.format.RecordedTask;
import dev.labgate.internal.loop.EndCondition;
import dev.labgate.internal.loop.Plan;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Prints the journal's costs, each beside its baseline. Not part of the usual tests. */
class JournalBenchmark {
  private static final int HOURS = 24;

  @TempDir Path dir;

  private static double cpuS() {
    return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() / 1e9;
  }

  private static double cpuS(Runnable work) {
    double before = cpuS();
    work.run();
    return cpuS() - before;
  }

  private static double heapMb() {
    System.gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() / 1e6;
  }

  private static void say(String what, double figure, String baselineIs, double baseline) {
    System.out.printf(
        Locale.ROOT,
        "%-34s %9.3f   %-16s %9.3f   ratio %.2f%n",
        what,
        figure,
        baselineIs,
        baseline,
        figure / baseline);
  }

  @Test
  void measure() throws IOException {
    overnight();
    day();
    manyRuns();
  }

  /** Also warms the compiler, so that hour 1 is not slow for that reason. */
  private void overnight() {
    RecordedTask asked = Attempt.shipped("ph-stat");
    Path data = dir.resolve("night");
    double journalled = cpuS(() -> new Attempt(data, asked).run());
    Attempt bare = new Attempt(data, asked);
    say(
        "16 h pH-stat, cold, CPU s",
        journalled,
        "no journal",
        cpuS(
            () -> bare.rig.run(bare.agent, new Plan(Target.NONE).endCondition(EndCondition.NONE))));
    say(
        "its replay, CPU s",
        cpuS(() -> assertThat(Attempt.replay(data).identical()).isTrue()),
        "the run",
        journalled);
  }

  private void day() throws IOException {
    Path data = dir.resolve("day");
    Attempt attempt =
        new Attempt(
            data,
            Attempt.recipe(
                "  - set: {temperature: 37 °C, ph: 7.4, stir: 300 rpm}\n  - wait: 25 h\n",
                26 * 3600));
    double[] hourS = new double[HOURS + 1];
    double[] heapMb = new double[HOURS + 1];
    double[] mark = {cpuS()};
    for (int i = 1; i <= HOURS; i++) {
      int hour = i;
      attempt.at(
          hour * 3600,
          () -> {
            hourS[hour] = cpuS() - mark[0];
            attempt.calls.clear();
            heapMb[hour] = heapMb();
            mark[0] = cpuS();
            if (hour == HOURS) {
              attempt.loop.cancel("a day");
            }
          });
    }
    assertThat(attempt.run().ending().message()).isEqualTo("a day");
    say("hour 24, CPU s", hourS[HOURS], "hour 1", hourS[1]);
    say("heap after hour 24, MB", heapMb[HOURS], "after hour 1", heapMb[1]);
    long[] bytes = {0};
    try (Journal journal = Journal.read(data)) {
      journal.scan(
          Attempt.ID,
          kind -> true,
          entry -> bytes[0] += Json.bytes(Exports.json(entry)).length + 1);
    }
    say(
        "a day on disk, MB",
        Files.size(data.resolve(Journal.FILE)) / 1e6,
        "as JSON Lines",
        bytes[0] / 1e6);
  }

  private void manyRuns() {
    Path data = dir.resolve("many");
    new Attempt(data, Attempt.shipped("titration")).run();
    copyRun(data, 1, 10);
    double[] few = listAndShow(data);
    copyRun(data, 10, 1000);
    double[] many = listAndShow(data);
    say("list 1,000 runs, CPU s", many[0], "10 runs", few[0]);
    say("show one of 1,000, CPU s", many[1], "one of 10", few[1]);
  }

  /** Each copy has the run's landmarks, and one in twenty of its routine events. */
  private static void copyRun(Path data, int from, int to) {
    try (Journal journal = Journal.open(data)) {
      List<Entry> entries = new ArrayList<>();
      journal.scan(Attempt.ID, kind -> true, entries::add);
      entries.removeIf(entry -> !EventKinds.isLandmark(entry.kind()) && entry.seq() % 20 != 0);
      for (int i = from; i < to; i++) {
        try (RunWriter writer =
            journal.begin("copy-" + i, entries.get(0).body(), RunWriter.Pace.SIMULATED, () -> 0)) {
          entries.stream()
              .skip(1)
              .forEach(entry -> writer.append(entry.nanos(), entry.kind(), entry.body()));
        }
      }
    }
  }

  private static double[] listAndShow(Path data) {
    try (Journal journal = Journal.read(data)) {
      return new double[] {
        cpuS(
            () ->
                assertThat(new RunCatalog().latest(journal, RunFilter.ALL, Integer.MAX_VALUE))
                    .allMatch(run -> run.json().has("stage"))),
        cpuS(
            () ->
                assertThat(new RunOverview(journal, journal.resolve("last")).summary())
                    .isNotEmpty())
      };
    }
  }
}
