package dev.labgate.internal.rig;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.labgate.api.Clock;
import dev.labgate.api.Command;
import dev.labgate.api.bench.Bench;
import dev.labgate.internal.agent.Agents;
import dev.labgate.internal.agent.Target;
import dev.labgate.internal.files.BenchFile;
import dev.labgate.internal.loop.Plan;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class SlowApprovalTest {
  /** The second dose of {@code model}, when each waits this long for its approval. */
  private static double secondDoseMl(double waitSeconds) {
    Bench bench = BenchFile.load(BenchFile.REFERENCE).bench();
    Rig rig = new Rig(bench, 1);
    List<Double> doses = new ArrayList<>();
    Plan plan =
        new Plan(Target.parse("ph=6.7", bench))
            .maxTimeS(600)
            .approval(
                (device, command, release, reject) -> {
                  double seconds = 0;
                  if (command instanceof Command.Dose dose) {
                    doses.add(dose.ml());
                    seconds = waitSeconds;
                  }
                  rig.scheduler().at(rig.scheduler().nanos() + Clock.toNanos(seconds), release);
                });
    rig.run(Agents.named("model").newAgent(), plan);
    return doses.get(1);
  }

  @Test
  void aDoseThatWaitedForItsApprovalIsNotTakenAsMixed() {
    assertThat(secondDoseMl(119)).isCloseTo(secondDoseMl(0), within(0.5));
  }
}
