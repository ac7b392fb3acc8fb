package dev.labgate.internal.serve;

import dev.labgate.internal.service.Caller;
import dev.labgate.internal.service.Refusal;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Waits for another thread, but never for long. */
public final class BoundedWait {
  private static final long RECHECK_MILLIS = 200;

  private BoundedWait() {}

  public static <T> Optional<T> within(long seconds, CompletableFuture<T> answer) {
    return withinMillis(TimeUnit.SECONDS.toMillis(seconds), answer);
  }

  private static <T> Optional<T> withinMillis(long millis, CompletableFuture<T> answer) {
    try {
      return Optional.of(answer.get(millis, TimeUnit.MILLISECONDS));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return Optional.empty();
    } catch (TimeoutException e) {
      return Optional.empty();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    }
  }

  public static <T> T fromInterlock(long seconds, CompletableFuture<T> answer) {
    return within(seconds, answer)
        .orElseThrow(
            () -> new Refusal(Refusal.Kind.UNAVAILABLE, "the interlock did not answer in time"));
  }

  /** Gives up, too, once the caller has lost the right to ask. */
  public static <T> T fromInterlock(long seconds, CompletableFuture<T> answer, Caller caller) {
    for (long left = TimeUnit.SECONDS.toMillis(seconds);
        left > 0 && withinMillis(RECHECK_MILLIS, answer).isEmpty();
        left -= RECHECK_MILLIS) {
      caller.lasting().confirm();
    }
    return fromInterlock(0, answer);
  }
}
