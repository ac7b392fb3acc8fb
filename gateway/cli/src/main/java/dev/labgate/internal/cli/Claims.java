package dev.labgate.internal.cli;

import dev.labgate.api.bench.Bench;
import dev.labgate.internal.live.BenchLock;
import java.io.IOException;

/** Takes a bench for a subcommand, or says who has it. */
final class Claims {
  private Claims() {}

  static BenchLock.Held take(Bench bench) throws IOException {
    BenchLock lock = new BenchLock(bench.name());
    return lock.take()
        .orElseThrow(
            () ->
                new Failure(
                    Exit.UNREACHABLE,
                    "the bench '"
                        + bench.name()
                        + "' is held by another labgate"
                        + lock.lastHolder().stream()
                            .mapToObj(pid -> " (process " + pid + ")")
                            .findFirst()
                            .orElse("")
                        + ". Wait for it to end, or end its run with 'labgate stop --bench FILE'. A 'labgate serve' holds it until that is ended."));
  }
}
