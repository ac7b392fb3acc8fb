package dev.labgate.internal.sim;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class VirtualSchedulerTest {
  private final VirtualScheduler scheduler = new VirtualScheduler();
  private final List<Long> ran = new ArrayList<>();

  @Test
  void runsTasksByTimeAndTiesInTheOrderGiven() {
    SplittableRandom random = new SplittableRandom(1);
    for (int round = 0; round < 3; round++) {
      for (int i = 0; i < 500; i++) {
        long due = scheduler.nanos() + random.nextInt(50);
        long serial = round * 500L + i;
        scheduler.at(due, () -> ran.add(scheduler.nanos() == due ? due * 10_000 + serial : -1));
      }
      scheduler.runUntil(scheduler.nanos() + 20);
    }
    scheduler.run();
    assertThat(ran).hasSize(1500).isSorted().doesNotHaveDuplicates().doesNotContain(-1L);
  }

  @Test
  void aTaskInThePastRunsNextWithoutTurningTheClockBack() {
    scheduler.runUntil(100);
    scheduler.at(5, () -> ran.add(scheduler.nanos()));
    assertThat(ran).isEmpty();
    scheduler.runUntil(100);
    assertThat(ran).containsExactly(100L);
  }

  @Test
  void stoppingKeepsTheClockAndTheWaitingTasks() {
    scheduler.at(10, scheduler::stop);
    scheduler.at(20, () -> ran.add(20L));
    scheduler.runUntil(100);
    assertThat(scheduler.nanos()).isEqualTo(10);
    assertThat(ran).isEmpty();
    scheduler.run();
    assertThat(ran).containsExactly(20L);
  }

  @Test
  void runsUntilAConditionOrItsLimit() {
    scheduler.at(10, () -> ran.add(10L));
    assertThat(scheduler.runUntil(() -> !ran.isEmpty(), 5)).isFalse();
    assertThat(scheduler.nanos()).isEqualTo(5);
    assertThat(scheduler.runUntil(() -> !ran.isEmpty(), 50)).isTrue();
    assertThat(scheduler.nanos()).isEqualTo(10);
  }
}
