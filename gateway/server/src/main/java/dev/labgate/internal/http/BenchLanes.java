package dev.labgate.internal.http;

import dev.labgate.internal.service.Caller;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/** The workers of one bench, so that a bench which hangs holds up no other. */
final class BenchLanes implements AutoCloseable {
  private final Workers operators;
  private final Workers agents;
  private final AtomicLong stops = new AtomicLong();

  BenchLanes(ServerLimits limits) {
    operators = new Workers("bench", limits.benchWorkers(), limits.waiting());
    // Apart, or an agent in a loop could keep a person from cancelling or rejecting.
    agents = new Workers("agents' commands", limits.benchWorkers(), limits.waiting());
  }

  /** Refuses the commands that have come and not begun: a reset that waits must not undo a stop. */
  void stopCame() {
    stops.incrementAndGet();
  }

  long stops() {
    return stops.get();
  }

  /** {@code stopsBefore} is from when the request's head came. */
  CompletableFuture<ApiResponse> submit(
      Caller caller, long stopsBefore, Supplier<ApiResponse> work) {
    return (caller.agent() ? agents : operators)
        .submit(
            () ->
                stops.get() == stopsBefore
                    ? work.get()
                    : new Problem(
                            Problem.Code.CONFLICT,
                            "a stop came while this waited; nothing was done")
                        .reply());
  }

  @Override
  public void close() {
    operators.close();
    agents.close();
  }
}
