package dev.labgate.api.driver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.labgate.api.Clock;
import dev.labgate.api.Command;
import dev.labgate.api.Outcome;
import dev.labgate.api.Poll;
import dev.labgate.api.Quantity;
import dev.labgate.api.Reading;
import dev.labgate.api.bench.Device;
import dev.labgate.api.bench.Instruments;
import dev.labgate.api.bench.Link;
import dev.labgate.api.bench.Role;
import dev.labgate.api.bench.Setting;
import dev.labgate.api.bench.Settings;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class LaneTest {
  private static final Command DOSE = new Command.Dose(1);
  private static final Command STOP = new Command.Stop();
  private static final Command STIR = new Command.SetStir(300);

  private final AtomicLong now = new AtomicLong();
  private final List<Object> wire = new CopyOnWriteArrayList<>();
  private final Semaphore reached = new Semaphore(0);
  private final Semaphore proceed = new Semaphore(0);
  private final Semaphore disconnected = new Semaphore(0);
  private volatile boolean holdNext;
  private volatile boolean holdAfterChange;
  private volatile DeviceFault fault;
  private volatile RuntimeException bug;
  private Lane lane = lane(600);

  private Lane lane(double timeoutS) {
    Device device =
        new Device(
            "pump",
            Instruments.ATLAS_EZO_PMP,
            Role.PUMP,
            new Link.None(),
            Settings.NONE.with(Setting.TIMEOUT_S, timeoutS));
    return new Lane(device, now::get, new Held(), 0);
  }

  /** A driver that the test can hold in the middle of a call, deaf to interrupts. */
  private final class Held implements Driver {
    @Override
    public List<Reading> poll(Call call) throws DeviceFault {
      wire.add("first query");
      holdIfAsked();
      call.giveWay();
      failIfAsked();
      wire.add("second query");
      return List.of();
    }

    @Override
    public void execute(Command command, Call call) throws DeviceFault {
      if (!holdAfterChange) {
        holdIfAsked();
      }
      call.aboutToChange();
      wire.add(command);
      holdIfAsked();
      failIfAsked();
    }

    private void holdIfAsked() {
      if (holdNext) {
        holdNext = false;
        reached.release();
        proceed.acquireUninterruptibly();
      }
    }

    private void failIfAsked() throws DeviceFault {
      if (fault != null) {
        throw fault;
      }
      if (bug != null) {
        throw bug;
      }
    }

    @Override
    public void disconnect() {
      disconnected.release();
    }
  }

  @AfterEach
  void close() {
    proceed.release(10);
    lane.close();
  }

  private CompletableFuture<Poll> read() {
    CompletableFuture<Poll> result = new CompletableFuture<>();
    lane.connection().sensor().read(result::complete);
    return result;
  }

  private CompletableFuture<Outcome> send(Command command) {
    CompletableFuture<Outcome> result = new CompletableFuture<>();
    lane.connection().actuator().send(command, result::complete);
    return result;
  }

  private <T> T held(Supplier<T> start) {
    holdNext = true;
    T started = start.get();
    reached.acquireUninterruptibly();
    return started;
  }

  @Test
  void aCommandCutsIntoAPollWhichThenStartsAfresh() {
    var poll = held(this::read);
    var dose = send(DOSE);
    proceed.release();
    assertThat(poll.join()).isInstanceOf(Poll.Answered.class);
    assertThat(dose.join()).isInstanceOf(Outcome.Confirmed.class);
    assertThat(wire).containsExactly("first query", DOSE, "first query", "second query");
  }

  @Test
  void aStopFailsWhatWaitsAndWhatHasNotYetBeenSent() {
    var begun = held(() -> send(DOSE));
    var waiting = send(STIR);
    var stop = send(STOP);
    proceed.release();
    assertThat(stop.join()).isInstanceOf(Outcome.Confirmed.class);
    assertThat(List.of(begun.join(), waiting.join()))
        .containsOnly(new Outcome.Failed("a stop overtook it"));
    assertThat(wire).containsExactly(STOP);
  }

  @Test
  void aFullQueueRefusesCommandsButTakesAStop() {
    assertThat(held(this::read)).isNotDone();
    for (int i = 0; i < Backlog.LIMIT; i++) {
      assertThat(send(STIR)).isNotDone();
    }
    assertThat(send(STIR).getNow(null)).isInstanceOf(Outcome.Failed.class);
    CompletableFuture<Outcome> stop = null;
    for (int i = 0; i < 3 * Backlog.LIMIT; i++) {
      stop = send(STOP);
    }
    proceed.release();
    assertThat(stop.join()).isInstanceOf(Outcome.Confirmed.class);
    assertThat(wire).doesNotContain(STIR).filteredOn(STOP::equals).hasSize(Backlog.LIMIT);
  }

  @Test
  void nothingIsSentAfterItsDeadline() {
    var begun = held(() -> send(STIR));
    var waiting = send(STIR);
    now.addAndGet(Clock.toNanos(1201));
    proceed.release();
    assertThat(List.of(begun.join(), waiting.join())).hasOnlyElementsOfType(Outcome.Failed.class);
    assertThat(wire).isEmpty();
  }

  @Test
  void aDoseIsNotSentLaterThanOneTimeOut() {
    var dose = held(() -> send(DOSE));
    now.addAndGet(Clock.toNanos(601));
    proceed.release();
    assertThat(dose.join()).isInstanceOf(Outcome.Failed.class);
    assertThat(wire).isEmpty();
  }

  @Test
  void aCallThatHangsIsAnsweredOnceAndItsLinkDropped() {
    lane.close();
    disconnected.acquireUninterruptibly();
    lane = lane(0.1);
    holdAfterChange = true;
    List<Outcome> outcomes = new CopyOnWriteArrayList<>();
    held(
        () -> {
          lane.connection().actuator().send(DOSE, outcomes::add);
          return DOSE;
        });
    now.addAndGet(Clock.toNanos(1));
    disconnected.acquireUninterruptibly();
    proceed.release();
    assertThat(send(STOP).join()).isInstanceOf(Outcome.Confirmed.class);
    assertThat(outcomes).singleElement().isInstanceOf(Outcome.Unknown.class);
  }

  @Test
  void faultsBecomeOutcomesAndPolls() {
    fault = DeviceFault.silent("quiet");
    assertThat(send(DOSE).join()).isEqualTo(new Outcome.Unknown("quiet"));
    assertThat(read().join()).isEqualTo(new Poll.Silent("quiet"));
    fault = DeviceFault.rejected("no");
    assertThat(send(DOSE).join()).isEqualTo(new Outcome.Failed("no"));
    fault = DeviceFault.refused("busy");
    assertThat(read().join()).isEqualTo(new Poll.Refused("busy"));
    fault = DeviceFault.garbled("what");
    assertThat(((Poll.Answered) read().join()).readings())
        .containsExactly(
            Reading.bad(Quantity.ON, "what", 0), Reading.bad(Quantity.TOTAL, "what", 0));
  }

  @Test
  void aBugInADriverDoesNotEndTheLane() {
    bug = new IllegalStateException("oops");
    assertThat(read().join()).isInstanceOf(Poll.Silent.class);
    bug = null;
    assertThat(send(STOP).join()).isInstanceOf(Outcome.Confirmed.class);
  }

  @Test
  void closingReturnsAndAnswersEverythingEvenIfTheDriverHangs() {
    var poll = held(this::read);
    var dose = send(DOSE);
    lane.close();
    assertThat(poll.getNow(null)).isInstanceOf(Poll.Silent.class);
    assertThat(dose.getNow(null)).isInstanceOf(Outcome.Failed.class);
    assertThat(send(STIR).getNow(null)).isInstanceOf(Outcome.Failed.class);
    disconnected.acquireUninterruptibly();
  }

  @Test
  void closingLetsAStopFinish() {
    var stop = send(STOP);
    lane.close();
    assertThat(stop.getNow(null)).isInstanceOf(Outcome.Confirmed.class);
  }

  @Test
  void aDevicesWordsAreMadePrintableAndShort() {
    assertThat(DeviceFault.quote("a\033[2J\u00ff")).isEqualTo("\"a\\x1B[2J\\xFF\"");
    assertThat(DeviceFault.quote("x".repeat(9999))).hasSizeLessThan(100).endsWith("...");
  }
}
