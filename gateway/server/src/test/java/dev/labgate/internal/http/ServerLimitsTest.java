package dev.labgate.internal.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.labgate.internal.access.TokenRole;
import dev.labgate.internal.service.CommandResult;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Each limit holds, and a stop is served at each. */
@Timeout(
    value = 60,
    threadMode = Timeout.ThreadMode.SEPARATE_THREAD) // A socket ignores interrupts.
class ServerLimitsTest {
  private static final Duration LONG = Duration.ofMinutes(1);

  /** More than the server has threads. */
  private static final int MANY = 24;

  @TempDir Path data;
  private final CountDownLatch release = new CountDownLatch(1);
  private Served served;

  @AfterEach
  void close() throws IOException {
    release.countDown();
    served.close();
  }

  private void assertAStopIsServed() throws IOException {
    long before = served.scriptedDevice.count("stop");
    assertThat(served.post("/stop", "").status()).isEqualTo(200);
    assertThat(served.scriptedDevice.count("stop")).isEqualTo(before + 1);
  }

  @Test
  void ratesAreCountedForEachTokenAndRecover() throws IOException {
    served = new Served(data, Served.limits(1, 64, 512, LONG));
    List<Integer> statuses = new ArrayList<>();
    for (int i = 0; i < 4; i++) {
      statuses.add(served.post("/commands", Served.DOSE).status());
    }
    for (int i = 0; i < 3; i++) {
      statuses.add(served.get("/state").status());
    }
    assertThat(statuses).containsExactly(200, 200, 200, 429, 200, 200, 429);
    for (int i = 0; i < 10; i++) {
      assertThat(served.ask("GET /api/v1/state", "wrong", "").status()).isEqualTo(401);
    }
    assertThat(served.ask("GET /api/v1/state", "wrong", "").headers()).containsKey("Retry-After");
    for (int i = 0; i < 5; i++) {
      assertAStopIsServed();
    }
    assertThat(served.ask("GET /api/v1/state", served.token(TokenRole.VIEWER), "").status())
        .isEqualTo(200);
    served.nanos.addAndGet(TimeUnit.SECONDS.toNanos(1));
    assertThat(served.post("/commands", Served.DOSE).status()).isEqualTo(200);
    assertThat(served.scriptedDevice.count("send")).isEqualTo(4);
  }

  @Test
  void streamsAreLimitedForEachTokenAndInAllAndAClosedOneMakesRoom() throws IOException {
    served = new Served(data);
    List<Wire> open = new ArrayList<>();
    for (String token : List.of(served.token(TokenRole.VIEWER), Served.TOKEN)) {
      for (int i = 0; i < 2; i++) {
        open.add(served.wire().ask("GET /api/v1/events", token, ""));
        assertThat(open.get(open.size() - 1).head().status()).isEqualTo(200);
      }
      assertThat(served.ask("GET /api/v1/events", token, "").code()).isEqualTo("busy");
    }
    assertThat(served.ask("GET /api/v1/events", served.token(TokenRole.AGENT), "").status())
        .isEqualTo(503);
    assertAStopIsServed();
    open.get(3).close();
    while (served.get("/events").status() != 200) {
      served.nanos.addAndGet(TimeUnit.SECONDS.toNanos(1));
      open.get(0).until("event: state");
    }
  }

  @Test
  void busyWorkersHoldUpNeitherAStopNorTheStateNorTheOtherLane() throws Exception {
    served = new Served(data);
    Recorded.run(data);
    fill(Served.TOKEN, "rerun", "new-run", "POST /api/v1/runs/last/rerun", "");
    assertThat(served.post("/runs/last/rerun", "").code()).isEqualTo("busy");
    assertThat(served.get("/runs").status()).isEqualTo(200);
    assertAStopIsServed();
    assertThat(served.post("/run/cancel", "").status()).isEqualTo(200);

    fill(
        Served.TOKEN,
        "send",
        CommandResult.of("confirmed", ""),
        "POST /api/v1/commands",
        Served.DOSE);
    assertThat(served.post("/ack", "").code()).isEqualTo("busy");
    assertAStopIsServed();
    assertThat(served.get("/state").status()).isEqualTo(200);
    assertThat(served.ask("GET /healthz", null, "").status()).isEqualTo(200);
  }

  @Test
  void anAgentThatFillsItsQueueKeepsNoPersonWaiting() throws Exception {
    served = new Served(data);
    String agent = served.token(TokenRole.AGENT);
    fill(agent, "send", CommandResult.of("confirmed", ""), "POST /api/v1/commands", Served.DOSE);
    assertThat(served.post("/run/cancel", "").status()).isEqualTo(200);
    assertThat(served.post("/approvals/a/reject", "").status()).isEqualTo(200);
  }

  @Test
  void aResetThatAStopOvertookDoesNotUndoIt() throws IOException {
    served = new Served(data);
    Wire reset = served.wire();
    reset.ask(
        "POST /api/v1/reset", Served.TOKEN, "", "Content-Length", "2", "Expect", "100-continue");
    assertThat(reset.head().status()).isEqualTo(100);
    assertAStopIsServed();
    assertThat(reset.write("{}").answer().code()).isEqualTo("conflict");
    assertThat(served.scriptedDevice.count("reset")).isZero();
    assertThat(served.post("/reset", "").status()).isEqualTo(200);
  }

  /** Holds the lane's worker, and sends one request more than its queue takes. */
  private void fill(String token, String operation, Object result, String line, String body)
      throws Exception {
    Semaphore entered = new Semaphore(0);
    served.scriptedDevice.answers.put(
        operation,
        () -> {
          entered.release();
          release.await();
          return result;
        });
    served.wire().ask(line, token, body);
    entered.acquire();
    List<Callable<Wire.Answer>> queued = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      queued.add(served.wire().ask(line, token, body)::answer);
    }
    ExecutorService readers = Executors.newCachedThreadPool();
    assertThat(readers.invokeAny(queued).code()).isEqualTo("busy");
    readers.shutdown();
  }

  @Test
  void clientsThatSendSlowlyHoldNoThread() throws IOException {
    served = new Served(data, Served.limits(1000, MANY, 512, LONG));
    for (int i = 0; i < MANY; i++) {
      Wire slow = served.wire();
      slow.ask(
          "POST /api/v1/commands",
          Served.TOKEN,
          "",
          "Content-Length",
          "9",
          "Expect",
          "100-continue");
      assertThat(slow.head().status()).isEqualTo(100);
      slow.write("{");
    }
    assertThat(served.get("/state").code()).isEqualTo("rate_limited");
    assertAStopIsServed();
    assertThat(served.ask("GET /api/v1/state", served.token(TokenRole.VIEWER), "").status())
        .isEqualTo(200);
  }

  @Test
  void clientsThatReadSlowlyHoldNoThread() throws IOException {
    served = new Served(data);
    String large = "x".repeat(1 << 20);
    served.scriptedDevice.answers.put("metrics", () -> large);
    for (int i = 0; i < MANY; i++) {
      assertThat(served.wire().ask("GET /metrics", Served.TOKEN, "").head().status())
          .isEqualTo(200);
    }
    assertAStopIsServed();
  }

  @Test
  void theNewestConnectionIsServedAndAnIdleOneMakesRoomForIt() throws IOException {
    served = new Served(data, Served.limits(1000, 64, 4, LONG));
    Wire stream = served.wire().ask("GET /api/v1/events", Served.TOKEN, "");
    stream.head();
    List<Wire> idle = new ArrayList<>();
    for (int i = 0; i < 8; i++) {
      idle.add(served.wire().ask("GET /healthz", null, ""));
      idle.get(i).answer();
    }
    assertAStopIsServed();
    assertThat(idle.get(0).wasClosed()).isTrue();
    served.scriptedDevice.tell("still here");
    assertThat(stream.until("still here")).contains("still here");
  }

  @Test
  void aBodyThatNeverEndsIsGivenUp() throws IOException {
    served = new Served(data, Served.limits(1000, 64, 512, Duration.ofMillis(500)));
    assertThat(served.post("/commands", "{", "Content-Length", "9").code()).isEqualTo("too_slow");
    assertThat(served.scriptedDevice.done).isEmpty();
  }

  @Test
  void aLargeBodyIsRefusedButNotOnAStop() throws IOException {
    served = new Served(data);
    String large = Served.DOSE + " ".repeat(1000);
    assertThat(served.post("/commands", large).status()).isEqualTo(413);
    String chunked = Integer.toHexString(large.length()) + "\r\n" + large + "\r\n0\r\n\r\n";
    assertThat(served.post("/commands", chunked, "Transfer-Encoding", "chunked").status())
        .isEqualTo(413);
    assertThat(served.post("/commands", "", "X-Long", "x".repeat(9000)).code())
        .isEqualTo("too_large");
    assertThat(served.scriptedDevice.done).isEmpty();

    assertThat(served.post("/stop", large).status()).isEqualTo(200);
    assertThat(served.post("/stop", "not JSON").status()).isEqualTo(200);
    assertThat(served.post("/stop", "{", "Content-Length", "9").status()).isEqualTo(200);
    assertThat(served.scriptedDevice.count("stop")).isEqualTo(3);
  }

  @Test
  void aStalledStreamHoldsUpNoOtherAndCatchesUpOnTheNews() throws IOException {
    served = new Served(data);
    Wire stalled = served.wire().ask("GET /api/v1/events", Served.TOKEN, "");
    Wire reading = served.wire().ask("GET /api/v1/events", Served.TOKEN, "");
    stalled.head();
    reading.head();
    for (int i = 1; i <= 20; i++) {
      served.scriptedDevice.tell("x".repeat(50_000) + "end " + i + ".");
      assertThat(reading.until("end " + i + ".")).contains("id: " + i + "\n");
    }
    assertAStopIsServed();
    assertThat(stalled.until("end 20.").lines().filter(line -> line.startsWith("id: ")))
        .hasSize(20)
        .doesNotHaveDuplicates();
  }

  @Test
  void aStreamThatStaysStalledIsDropped() throws IOException {
    served = new Served(data, Served.limits(1_000_000, 64, 512, Duration.ofMillis(500)));
    for (int i = 0; i < 2; i++) {
      served.wire().ask("GET /api/v1/events", Served.TOKEN, "").head();
    }
    served.scriptedDevice.tell("x".repeat(1 << 20));
    Wire reading = served.wire().ask("GET /api/v1/events", served.token(TokenRole.VIEWER), "");
    reading.head();
    while (served.get("/events").status() != 200) {
      reading.until("event: heartbeat");
    }
    assertAStopIsServed();
  }
}
