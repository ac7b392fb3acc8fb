package dev.labgate.internal.http;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;

/**
 * Work that may read a whole run, on threads of its own, so that quick requests never wait for it.
 * Equal requests share one piece of work, and it ends when the last of their clients has left.
 */
final class SharedWork {
  interface Job {
    /** Ends with a {@link CancellationException} soon after it is {@code abandoned}. */
    ApiResponse run(BooleanSupplier abandoned) throws IOException;
  }

  private static final class Piece {
    final List<BooleanSupplier> clientsLeft = new ArrayList<>();
    final CompletableFuture<ApiResponse> answer = new CompletableFuture<>();
  }

  private final Workers workers;
  private final Map<Object, Piece> underWay = new HashMap<>();

  SharedWork(Workers workers) {
    this.workers = workers;
  }

  /** For an answer that can be sent only once. */
  ApiResponse alone(Job job) {
    return shared(new Object(), job);
  }

  /** The job's answer, or that of one under way with an equal key. */
  ApiResponse shared(Object key, Job job) {
    return ApiResponse.later(left -> join(key, job, left));
  }

  private synchronized CompletableFuture<ApiResponse> join(
      Object key, Job job, BooleanSupplier left) {
    Piece piece = underWay.get(key);
    if (piece == null) {
      Piece begun = new Piece();
      var unused =
          workers
              .submit(() -> run(key, begun, job))
              .whenComplete(
                  (answer, failure) -> {
                    forget(key, begun);
                    if (failure == null) {
                      begun.answer.complete(answer);
                    } else {
                      begun.answer.completeExceptionally(failure);
                    }
                  });
      underWay.put(key, begun);
      piece = begun;
    }
    piece.clientsLeft.add(left);
    return piece.answer;
  }

  private ApiResponse run(Object key, Piece piece, Job job) {
    try {
      if (!abandoned(key, piece)) {
        return job.run(() -> abandoned(key, piece));
      }
    } catch (CancellationException e) {
      // Answered below, to nobody.
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new Problem(Problem.Code.UNAVAILABLE, "the client closed its connection").reply();
  }

  /** Once it is, nobody can join it. */
  private synchronized boolean abandoned(Object key, Piece piece) {
    piece.clientsLeft.removeIf(BooleanSupplier::getAsBoolean);
    if (piece.clientsLeft.isEmpty()) {
      forget(key, piece);
    }
    return piece.clientsLeft.isEmpty();
  }

  private synchronized void forget(Object key, Piece piece) {
    underWay.remove(key, piece);
  }
}
