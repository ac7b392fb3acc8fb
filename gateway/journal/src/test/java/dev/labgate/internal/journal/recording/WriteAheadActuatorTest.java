package dev.labgate.internal.journal.recording;

import static org.assertj.core.api.Assertions.assertThat;

import dev.labgate.api.Command;
import dev.labgate.api.Outcome;
import dev.labgate.internal.files.Json;
import dev.labgate.internal.journal.EventKinds;
import dev.labgate.internal.journal.FaultyDisk;
import dev.labgate.internal.journal.Journal;
import dev.labgate.internal.journal.RunWriter;
import dev.labgate.internal.sim.VirtualScheduler;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The gate before a writer on its own thread, whose disk hangs. */
class WriteAheadActuatorTest {
  private static final Command ON = new Command.SwitchOn(20);
  private static final Command HEAT = new Command.SetTemperature(40);
  private static final Command STOP = new Command.Stop();

  @TempDir Path dir;
  private final FaultyDisk disk = new FaultyDisk();
  private final VirtualScheduler scheduler = new VirtualScheduler();
  private final List<Command> sent = new CopyOnWriteArrayList<>();
  private final List<Outcome> outcomes = new CopyOnWriteArrayList<>();
  private RunWriter writer;

  @BeforeEach
  void begin() {
    try (Journal journal = disk.under(Journal.open(dir))) {
      writer = journal.begin("run", Json.object(), RunWriter.Pace.LIVE, scheduler);
    }
  }

  @AfterEach
  void end() {
    disk.answers.complete(true);
    writer.close();
  }

  private WriteAheadActuator gate(boolean pulsed) {
    return new WriteAheadActuator(
        "device", (command, done) -> sent.add(command), pulsed, writer, scheduler);
  }

  private void hang() {
    disk.answers = new CompletableFuture<>();
  }

  private void catchUp() {
    disk.answers.complete(true);
    assertThat(writer.commit("note", Json.object()).join()).isTrue();
  }

  @Test
  void commandsWaitForTheDiskInOrderAndTheirSenderDoesNot() {
    WriteAheadActuator gate = gate(false);
    hang();
    gate.send(HEAT, outcomes::add);
    gate.send(ON, outcomes::add);
    assertThat(sent).isEmpty();
    catchUp();
    assertThat(sent).containsExactly(HEAT, ON);
  }

  @Test
  void aStopGoesAtOnceAndWhatItOvertakesNeverFollows() {
    WriteAheadActuator gate = gate(false);
    hang();
    gate.send(HEAT, outcomes::add);
    gate.send(STOP, outcomes::add);
    assertThat(sent).containsExactly(STOP);
    catchUp();
    assertThat(sent).containsExactly(STOP);
    assertThat(outcomes).singleElement().isInstanceOf(Outcome.Failed.class);
  }

  @Test
  void aCommandThatWaitedTooLongFailsAndIsNotSentLate() {
    hang();
    gate(false).send(HEAT, outcomes::add);
    scheduler.runFor(3);
    assertThat(outcomes).singleElement().isInstanceOf(Outcome.Failed.class);
    catchUp();
    assertThat(sent).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"false,5,2", "false,21,1", "true,5,1"})
  void onlyALeaseThatStillRunsIsRenewedWithoutTheDisk(boolean pulsed, double laterS, int expected) {
    WriteAheadActuator gate = gate(pulsed);
    gate.send(ON, outcomes::add);
    catchUp();
    hang();
    scheduler.runFor(laterS);
    gate.send(ON, outcomes::add);
    assertThat(sent).hasSize(expected);
  }

  @Test
  void aDiskThatHangsIsReportedAsOneThatFails() {
    List<String> heard = new CopyOnWriteArrayList<>();
    writer.watch(
        new RunWriter.Watcher() {
          @Override
          public void failing(String reason) {
            heard.add(reason);
          }

          @Override
          public void working() {}
        });
    hang();
    writer.append(EventKinds.TICK, Json.object());
    scheduler.runFor(600);
    writer.append(EventKinds.TICK, Json.object());
    assertThat(heard).as("after the process itself stood still").isEmpty();
    for (int second = 0; second < 11; second++) {
      scheduler.runFor(1);
      writer.append(EventKinds.TICK, Json.object());
    }
    assertThat(heard).singleElement().asString().contains("does not answer");
  }
}
