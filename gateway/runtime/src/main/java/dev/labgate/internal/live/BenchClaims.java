package dev.labgate.internal.live;

import dev.labgate.api.bench.Bench;
import dev.labgate.api.bench.Device;
import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.files.Names;
import dev.labgate.internal.terminal.CommandFailure;
import dev.labgate.internal.terminal.ExitCode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Takes a bench for a subcommand, or says who has it. */
public final class BenchClaims {
  private BenchClaims() {}

  public static BenchLock.Held take(Bench bench) throws IOException {
    BenchLock.Held held = take(bench.name());
    try {
      // A gateway that began under an earlier name holds the same devices.
      for (String name : BenchIndex.ofMachine().namesOf(bench)) {
        if (!name.equals(bench.name())) {
          take(name).close();
        }
      }
    } catch (IOException | RuntimeException refused) {
      held.close();
      throw refused;
    }
    return held;
  }

  /**
   * Refuses benches of one gateway that have the same name or, if they are real, an output or a
   * serial port in common.
   */
  public static void requireApart(List<Bench> benches, boolean real) {
    Map<String, Bench> owners = new HashMap<>();
    for (Bench bench : benches) {
      if (owners.put(BenchKey.of(bench.name()), bench) != null) {
        throw new BadInput(
            "two of the benches are called "
                + Names.quote(bench.name())
                + "; give each a name of its own");
      }
      for (Device device : real ? bench.devices() : List.<Device>of()) {
        for (String claim : BenchIndex.claims(device)) {
          Bench other = owners.put(claim, bench);
          if (other != null && !other.name().equals(bench.name())) {
            throw new BadInput(
                "the benches "
                    + Names.quote(other.name())
                    + " and "
                    + Names.quote(bench.name())
                    + " share the device or the port of "
                    + Names.quote(device.name())
                    + "; each needs its own");
          }
        }
      }
    }
  }

  /** The lock under which a gateway listens for this bench, or else that of its own name. */
  public static BenchLock inUse(Bench bench) {
    BenchLock own = new BenchLock(bench.name());
    if (own.holderSocket().isPresent() && own.holderAlive()) {
      return own; // A stop need not wait for the index.
    }
    List<BenchLock> locks =
        BenchIndex.ofMachine().namesOf(bench).stream().map(BenchLock::new).toList();
    return locks.stream()
        .filter(lock -> lock.holderSocket().isPresent() && lock.holderAlive())
        .findFirst()
        .orElse(own);
  }

  /** Where the run that holds this bench listens. */
  public static Path socketOfRun(Bench bench) {
    return inUse(bench)
        .holderSocket()
        .orElseThrow(
            () ->
                new CommandFailure(
                    ExitCode.UNREACHABLE,
                    "no run holds the bench '"
                        + bench.name()
                        + "'; name the run's bench with --bench"));
  }

  private static BenchLock.Held take(String name) throws IOException {
    BenchLock lock = new BenchLock(name);
    return lock.take()
        .orElseThrow(
            () ->
                new CommandFailure(
                    ExitCode.UNREACHABLE,
                    "the bench '"
                        + name
                        + "' is held by another labgate"
                        + lock.lastHolder().stream()
                            .mapToObj(pid -> " (process " + pid + ")")
                            .findFirst()
                            .orElse("")
                        + ". Wait for it to end, or end its run with 'labgate stop --bench FILE'. A 'labgate serve' holds it until that is ended."));
  }
}
