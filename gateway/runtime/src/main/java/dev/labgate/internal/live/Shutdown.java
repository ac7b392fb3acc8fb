package dev.labgate.internal.live;

import dev.labgate.api.bench.Device;
import dev.labgate.api.driver.Drivers;
import dev.labgate.interlock.Alarm;
import dev.labgate.interlock.Status;
import dev.labgate.internal.report.Text;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * Holds off the end of the process, on SIGINT, SIGTERM or SIGHUP, until this is closed: time to
 * reach the safe state while the ports are still open, and to report. The wait has a limit, unless
 * a stop is in doubt or an output is kept on: then only a second signal ends it.
 */
public final class Shutdown implements AutoCloseable {
  /** Why a run that a signal ended was cancelled. */
  public static final String REASON = "labgate was told to end by a signal";

  private static final Duration GRACE = Duration.ofSeconds(45);
  private static final Duration LOOK = Duration.ofMillis(500);

  /** A stop that takes longer to confirm is worth a line. */
  private static final Duration QUIET = Duration.ofSeconds(20);

  private static final Duration REPORTING = Duration.ofSeconds(10);

  private final CompletableFuture<Boolean> signal = new CompletableFuture<>();
  private final CountDownLatch finished = new CountDownLatch(1);
  private volatile int exitCode = 1;
  private final List<LiveBench> benches = new CopyOnWriteArrayList<>();

  private volatile boolean leaving;

  /** When a stop was last seen to be unconfirmed, or an output to be kept on. */
  private volatile long unconfirmedNanos = System.nanoTime();

  /** {@code devices} are the real ones in use; none in a simulation. */
  public Shutdown(List<Device> devices) {
    if (devices.isEmpty()) {
      Runtime.getRuntime().addShutdownHook(new Thread(this::holdOff, "labgate-shutdown"));
    } else {
      HangupSignal.keepAcross(() -> Drivers.onShutdown(devices, this::holdOff));
    }
  }

  private Shutdown() {}

  /** One that hears no signal, for work in a process that has another. */
  public static Shutdown unheeded() {
    return new Shutdown();
  }

  /** Runs when a signal comes, or now if one has. It must not block. */
  public void onSignal(Runnable action) {
    var unused = signal.thenRun(action);
  }

  /** Has the bench's end wait for as long as a stop is in doubt, and says so when it does. */
  public void stayFor(LiveBench held) {
    stayFor(held, "");
  }

  /** {@code prefix} begins what is said of it, where a process has several benches. */
  public void stayFor(LiveBench held, String prefix) {
    benches.add(held);
    held.session().retryStopsFor(Double.POSITIVE_INFINITY);
    Threads.start("stay", () -> follow(held, prefix));
  }

  public boolean signalled() {
    return signal.isDone();
  }

  /** What the process ends with if a signal has come. */
  public void setExitCode(int code) {
    exitCode = code;
  }

  /**
   * Says that only printing is left, so that an output which nobody reads cannot keep the process.
   */
  public void exitSoon(int code) {
    exitCode = code;
    haltUnless(finished, code);
  }

  /** Ends the process, even if a library's shutdown hook hangs. */
  public static void exit(int code) {
    haltUnless(new CountDownLatch(1), code);
    System.exit(code);
  }

  @Override
  public void close() {
    finished.countDown();
  }

  private void holdOff() {
    if (finished.getCount() > 0) {
      signal.complete(true);
      Signals.onInterruptOrTerminate(this::leave);
      awaits(finished, GRACE);
      while (System.nanoTime() - unconfirmedNanos < GRACE.toNanos() && !awaits(finished, LOOK)) {
        // The interlock is still at work on a stop.
      }
      Runtime.getRuntime().halt(exitCode); // In place of the signal's own code.
    }
  }

  /** The report then names what is unconfirmed. */
  private void leave() {
    for (LiveBench held : benches) {
      leaving = true;
      held.session().retryStopsFor(0);
      held.leave();
    }
  }

  private void follow(LiveBench held, String prefix) {
    String told = "";
    Map<String, String> toldKept = Map.of();
    boolean toldSignalled = false;
    long confirmedNanos = System.nanoTime();
    while (!leaving && !awaits(finished, LOOK)) {
      Map<String, String> kept = held.session().kept();
      if (held.staying()) {
        unconfirmedNanos = System.nanoTime();
        if (!kept.equals(toldKept) || signalled() != toldSignalled) {
          toldKept = kept;
          toldSignalled = signalled();
          tell(
              prefix
                  + String.join(", ", kept.keySet())
                  + " must stay on ("
                  + String.join("; ", kept.values())
                  + "), so labgate stays, and keeps watching. To take over: "
                  + (signalled() ? "Ctrl-C again" : "Ctrl-C twice")
                  + ", or 'labgate leave'"
                  + (prefix.isEmpty() ? "." : " with its --bench."));
        }
      }
      Status status = held.status().orElse(null);
      if (status == null || status.unconfirmed().isEmpty()) {
        confirmedNanos = System.nanoTime();
        continue;
      }
      unconfirmedNanos = System.nanoTime();
      Optional<Alarm> doubt =
          status.alarms().stream()
              .filter(alarm -> alarm.active() && alarm.rule().equals(Alarm.STOP_UNCONFIRMED))
              .findFirst();
      String advice =
          (doubt.isPresent() ? "labgate stays, and keeps watching and retrying. " : "")
              + (signalled() ? "Ctrl-C again" : "Ctrl-C twice")
              + " leaves it unconfirmed.";
      if (!advice.equals(told)
          && (doubt.isPresent() || unconfirmedNanos - confirmedNanos > QUIET.toNanos())) {
        told = advice;
        String news =
            doubt
                .map(alarm -> "SAFE STATE NOT CONFIRMED: " + alarm.message())
                .orElse(
                    "watching the readings to confirm the stop of "
                        + String.join(", ", status.unconfirmed()));
        tell(prefix + news + ". " + advice);
      }
    }
  }

  /** An output that nobody reads must not end the watch. */
  private static void tell(String news) {
    Threads.start("stay-notice", () -> System.err.println(Text.line("labgate: " + news)));
  }

  private static void haltUnless(CountDownLatch done, int code) {
    Threads.start(
        "exit",
        () -> {
          if (!awaits(done, REPORTING)) {
            Runtime.getRuntime().halt(code);
          }
        });
  }

  private static boolean awaits(CountDownLatch done, Duration limit) {
    try {
      return done.await(limit.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }
}
