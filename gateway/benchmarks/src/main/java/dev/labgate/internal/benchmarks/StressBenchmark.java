package dev.labgate.internal.benchmarks;

import dev.labgate.api.Clock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * {@code labgate stress} from its start to its exit, on one core and on two. With {@code
 * -Dother=LAUNCHER}, another version takes turns with this one.
 */
final class StressBenchmark {
  private static final List<Integer> TASKS = List.of(100, 1000, 10_000);

  private StressBenchmark() {}

  public static void main(String[] args) throws Exception {
    String labgate = ScratchDirectory.program("labgate");
    String other = System.getProperty("other");
    try (ScratchDirectory scratch = new ScratchDirectory()) {
      for (int tasks : TASKS) {
        double twoS = seconds(scratch, labgate, "0,1", tasks);
        if (other != null) {
          double otherS = seconds(scratch, other, "0,1", tasks);
          Times.say(
              "%d tasks on two cores: the other version takes %.1f s; this is %.2f times as fast",
              tasks, otherS, otherS / twoS);
        }
        double oneS = seconds(scratch, labgate, "0", tasks);
        Times.say(
            "%d tasks: %.1f s on two cores against %.1f s on one, %.2f times as fast",
            tasks, twoS, oneS, oneS / twoS);
      }
    }
  }

  private static double seconds(ScratchDirectory scratch, String labgate, String cores, int tasks)
      throws Exception {
    Path out = Files.createTempDirectory(scratch.path(""), "campaign");
    long nanos =
        scratch.time(
            "taskset",
            "-c",
            cores,
            labgate,
            "stress",
            "--suite=standard",
            "--agent=rule",
            "--tasks=" + tasks,
            "--out=" + out);
    return Clock.toSeconds(nanos);
  }
}
