package dev.labgate.internal.live;

import dev.labgate.api.bench.Device;
import dev.labgate.api.driver.Drivers;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * Holds off the end of the process, on SIGINT, SIGTERM or SIGHUP, until this is closed: time to
 * reach the safe state while the ports are still open, and to report. The wait has a limit.
 */
public final class Shutdown implements AutoCloseable {
  /** Why a run that a signal ended was cancelled. */
  public static final String REASON = "labgate was told to end by a signal";

  private static final Duration GRACE = Duration.ofSeconds(45);
  private static final Duration REPORTING = Duration.ofSeconds(10);

  private final CompletableFuture<Boolean> signal = new CompletableFuture<>();
  private final CountDownLatch finished = new CountDownLatch(1);
  private volatile int exitCode = 1;

  /** {@code devices} are the real ones in use; none in a simulation. */
  public Shutdown(List<Device> devices) {
    if (devices.isEmpty()) {
      Runtime.getRuntime().addShutdownHook(new Thread(this::holdOff, "labgate-shutdown"));
    } else {
      Hangup.keepAcross(() -> Drivers.onShutdown(devices, this::holdOff));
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
      awaits(finished, GRACE);
      Runtime.getRuntime().halt(exitCode); // In place of the signal's own code.
    }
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
