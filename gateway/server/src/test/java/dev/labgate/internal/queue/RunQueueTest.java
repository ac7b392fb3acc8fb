package dev.labgate.internal.queue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.files.Stage;
import dev.labgate.internal.journal.RunLabels;
import dev.labgate.internal.service.Caller;
import dev.labgate.internal.service.StartRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RunQueueTest {
  private static final Caller ADA = Caller.person("Ada");
  private static final Caller LIN = Caller.person("Lin");
  private static final Caller BOT = new Caller("bot", true);

  /** The process dies here. */
  private static final class Killed extends Error {}

  @TempDir Path data;
  private ScriptedQueueBench bench = new ScriptedQueueBench(true);
  private StartRequest changeover;
  private QueueFile file;
  private RunQueue queue;

  @BeforeEach
  void restart() throws IOException {
    if (file != null) {
      file.close();
    }
    bench.crash();
    file = new QueueFile(data, "bench", Stage.SIMULATION);
    queue = new RunQueue(bench, file, changeover);
  }

  @AfterEach
  void close() throws IOException {
    file.close();
  }

  private void realBench(StartRequest between) throws IOException {
    bench = new ScriptedQueueBench(false);
    changeover = between;
    restart();
  }

  private static StartRequest order(String recipe) {
    return new StartRequest(null, recipe, null, List.of(), null, null, null, null, RunLabels.NONE);
  }

  private void add(Caller caller, String... recipes) {
    Stream.of(recipes).forEach(recipe -> queue.add(order(recipe), caller, null));
  }

  /** Gives what a person must then do. */
  private String advance() {
    queue.runner().advance();
    queue.runner().advance();
    return queue.status().needs();
  }

  private String finish(String outcome) {
    bench.end(outcome);
    return advance();
  }

  @Test
  void entriesRunInTheirOrderEachOnAFreshSimulation() {
    add(BOT, "a", "b", "c", "d");
    advance();
    queue.move(4, 1, ADA);
    queue.remove(2, BOT);
    finish("failed");
    finish("succeeded");
    finish("succeeded");

    assertThat(bench.started).containsExactly("a", "d", "c");
    assertThat(bench.renewals).isEqualTo(3);
    assertThat(queue.ended())
        .extracting(QueueEntry::outcome)
        .containsExactly(null, "failed", "succeeded", "succeeded");
    assertThat(queue.status().status()).isEqualTo("idle");
  }

  @Test
  void aPauseLetsTheRunFinishAndOnlyAPersonEndsIt() throws IOException {
    add(ADA, "a", "b");
    advance();
    queue.pause(BOT);
    finish("succeeded");
    assertThat(queue.status().status()).isEqualTo("paused");
    restart();
    advance();
    assertThat(queue.status().why()).isEqualTo("the gateway has restarted");
    assertThatThrownBy(() -> queue.proceed(BOT)).hasMessageContaining("only a person");
    assertThat(bench.started).containsExactly("a");

    queue.proceed(ADA);
    advance();
    assertThat(bench.started).containsExactly("a", "b");
  }

  @Test
  void aCrashAtAnyMomentLosesNoEntryAndRunsNoneTwice() throws IOException {
    List<String> all = IntStream.range(0, 10).mapToObj(i -> "r" + i).toList();
    Random random = new Random(1);
    add(ADA, all.toArray(String[]::new));
    Runnable sometimes =
        () -> {
          if (random.nextInt(3) == 0) {
            throw new Killed();
          }
        };
    bench.whileRenewing = sometimes;
    bench.beforeJournal = sometimes;
    while (!queue.open().isEmpty()) {
      try {
        advance();
        sometimes.run();
        if (bench.running) {
          bench.end("succeeded");
        }
        sometimes.run();
      } catch (Killed killed) {
        int before = bench.started.size();
        boolean unfinished = !queue.open().isEmpty();
        restart();
        assertThat(advance()).isEqualTo(unfinished ? "continue" : null);
        assertThat(bench.started).hasSize(before);
        queue.proceed(ADA);
      }
    }
    assertThat(bench.started).isEqualTo(all);
    assertThat(queue.ended())
        .extracting(QueueEntry::outcome)
        .hasSize(10)
        .containsOnly("succeeded", "interrupted");
  }

  @Test
  void anInterruptedEntryFollowsItsRunWhenThatIsResumed() throws IOException {
    add(ADA, "a");
    advance();
    String run = bench.lastRun;
    restart();
    advance();
    assertThat(queue.status().why()).isEqualTo("entry 1 was interrupted");

    bench.lastRun = run;
    bench.running = true;
    advance();
    finish("succeeded");
    assertThat(queue.entry(1).outcome()).isEqualTo("succeeded");
  }

  @Test
  void aRepeatedRequestAddsNoSecondEntryEvenAfterARestart() throws IOException {
    queue.add(order("a"), BOT, "key");
    restart();
    assertThat(queue.add(order("a"), BOT, "key").id()).isEqualTo(1);
    assertThat(queue.add(order("a"), ADA, "key").id()).isEqualTo(2);
  }

  @Test
  void aTripMakesItWaitThoughRenewingWouldClearIt() {
    add(ADA, "a", "b");
    advance();
    assertThat(finish("tripped")).isEqualTo("continue");
    assertThat(bench.calls).containsExactly("the queue waits: entry 1 tripped");
    assertThat(bench.started).containsExactly("a");
    queue.proceed(ADA);
    advance();
    assertThat(bench.started).containsExactly("a", "b");
  }

  @Test
  void aStopWhileTheVesselIsRenewedStartsNothing() {
    bench.whileRenewing = () -> bench.stops++;
    add(ADA, "a");
    assertThat(advance()).isEqualTo("continue");
    assertThat(bench.started).isEmpty();
  }

  @Test
  void aRealBenchWaitsForAFreshVesselAndAfterATripForAResetAndThenAPerson() throws IOException {
    realBench(null);
    add(ADA, "a", "b");
    assertThat(advance()).isEqualTo("fresh_vessel");
    bench.freshVessel();
    assertThat(advance()).isNull();
    assertThat(finish("tripped")).isEqualTo("reset");
    assertThatThrownBy(() -> queue.proceed(ADA)).hasMessageContaining("latched");
    bench.tripped = false;
    assertThat(advance()).isEqualTo("continue");
    queue.proceed(ADA);
    assertThat(advance()).isEqualTo("fresh_vessel");
    assertThat(bench.started).containsExactly("a");
    assertThat(bench.renewals).isZero();
  }

  @Test
  void anAgentsEntryStartsOnARealBenchOnlyInTheNameOfWhoApprovesIt() throws IOException {
    realBench(null);
    bench.freshVessel();
    add(BOT, "a");
    queue.proceed(ADA);
    assertThat(advance()).isEqualTo("approval");
    assertThatThrownBy(() -> queue.approve(1, BOT)).hasMessageContaining("only a person");
    queue.approve(1, LIN);
    advance();
    assertThat(bench.starters).containsExactly("Lin");
  }

  @Test
  void aChangeoverFollowsOnlyASuccessOrAPersonsWord() throws IOException {
    realBench(order("rinse"));
    add(ADA, "a", "b", "c");
    assertThat(advance()).isEqualTo("fresh_vessel");
    bench.freshVessel();
    advance();
    finish("succeeded");
    finish("succeeded");
    assertThat(finish("failed")).isEqualTo("continue");
    assertThat(bench.started).containsExactly("a", "rinse", "b");

    queue.proceed(ADA);
    advance();
    assertThat(finish("failed")).isEqualTo("continue");
    assertThat(queue.status().why())
        .isEqualTo(
            "the changeover failed; continuing runs the changeover, which empties the vessel");
    assertThat(bench.started).containsExactly("a", "rinse", "b", "rinse");
  }

  @Test
  void aPauseHidesNoFailureAndEndingItDiscardsNoVessel() throws IOException {
    realBench(order("rinse"));
    bench.freshVessel();
    add(ADA, "a", "b");
    advance();
    queue.pause(BOT);
    finish("failed");
    assertThat(bench.calls).singleElement().asString().contains("entry 1 failed");

    queue.proceed(ADA);
    assertThat(advance()).isEqualTo("continue");
    assertThat(bench.started).containsExactly("a");
  }

  @Test
  void withdrawingEndsAllOfOnesOwnEntriesAndNoOthers() {
    add(BOT, "a", "b", "c");
    add(ADA, "d");
    advance();
    queue.withdraw(BOT);
    advance();
    queue.withdraw(BOT);
    assertThat(bench.started).containsExactly("a", "d");
    assertThat(bench.running).isTrue();
  }

  @Test
  void anEntryWhoseTokenWasRemovedWaitsForAPerson() {
    add(new Caller("gone", false, () -> false), "a");
    assertThat(advance()).isEqualTo("continue");
    queue.proceed(LIN);
    advance();
    assertThat(bench.starters).containsExactly("Lin");
  }

  @Test
  void anAgentWithdrawsOnlyItsOwnEntries() {
    add(ADA, "a", "b");
    advance();
    assertThatThrownBy(() -> queue.cancel(1, BOT))
        .hasMessageContaining("only the entries that it added");
    assertThatThrownBy(() -> queue.cancel(2, BOT))
        .hasMessageContaining("only the entries that it added");
    assertThatThrownBy(() -> queue.remove(1, ADA)).hasMessageContaining("is running");
    assertThat(queue.open()).hasSize(2);
  }

  @Test
  void whatCouldNotRunOrDoesNotFitIsRefusedAsItIsAdded() {
    assertThatThrownBy(() -> add(ADA, "unfit")).isInstanceOf(BadInput.class);
    assertThatThrownBy(() -> add(ADA, "x".repeat(17_000))).hasMessageContaining("16 KiB");
    QueueEntry first = queue.add(order("a"), ADA, null);
    queue.change(
        state -> new QueueState(1, false, "", 501, Collections.nCopies(500, first), List.of()));
    assertThatThrownBy(() -> add(ADA, "b")).hasMessageContaining("500 entries");
  }

  @Test
  void aSecondGatewayNeitherRunsNorChangesTheQueue() throws IOException {
    add(ADA, "a");
    try (QueueFile same = new QueueFile(data, "bench", Stage.SIMULATION)) {
      RunQueue second = new RunQueue(bench, same, null);
      assertThat(second.open()).isEmpty();
      assertThatThrownBy(() -> second.add(order("b"), ADA, null))
          .hasMessageContaining("another gateway");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{\"format\": 2} | newer",
        "{\"format\": 1, \"op | damaged",
        "{\"format\": 1} | damaged",
        "'' | damaged",
        "null | damaged"
      })
  void aFileThatCannotBeReadIsRefusedUntouched(String text, String why) throws IOException {
    Path stored = Files.writeString(data.resolve("queues/bench.simulation.json"), text);
    assertThatThrownBy(this::restart).isInstanceOf(BadInput.class).hasMessageContaining(why);
    assertThat(stored).hasContent(text);
  }
}
