package dev.labgate.internal.serve;

import dev.labgate.api.bench.Bench;
import dev.labgate.api.bench.Device;
import dev.labgate.api.bench.Secret;
import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.files.Stage;
import dev.labgate.internal.http.ServedBenches;
import dev.labgate.internal.live.BenchClaims;
import dev.labgate.internal.live.Shutdown;
import dev.labgate.internal.live.Threads;
import dev.labgate.internal.run.RunContext;
import dev.labgate.internal.terminal.ExitCode;
import dev.labgate.internal.terminal.RunText;
import dev.labgate.internal.terminal.Terminal;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** The life of {@code serve}: each bench on a thread of its own, and one server for all. */
public final class ServeProcess {
  private static final int MOST_BENCHES = 16;

  private final Stage stage;
  private final Terminal output;
  private final ApiListener listening;
  private final List<BenchHost> hosts = new ArrayList<>();
  private final CompletableFuture<String> url = new CompletableFuture<>();

  /** Refuses what is wrong with the request. Touches no device. */
  public ServeProcess(List<RunContext> contexts, ServeOptions options, ApiListener listening) {
    this.listening = listening;
    stage = options.stage();
    output = contexts.get(0).output();
    if (contexts.size() > MOST_BENCHES) {
      throw new BadInput("one gateway serves up to " + MOST_BENCHES + " benches");
    }
    List<Bench> benches =
        contexts.stream().map(each -> each.file().atStage(stage).bench()).toList();
    BenchClaims.requireApart(benches, stage != Stage.SIMULATION);
    for (int i = 0; i < benches.size(); i++) {
      hosts.add(
          new BenchHost(
              contexts.get(i),
              options,
              options.recipesFor(benches.get(i), benches),
              options.changeoverFor(benches.get(i), benches),
              new Secret(listening.secret()),
              benches.size() == 1));
    }
  }

  /** Completes once it listens. */
  CompletableFuture<String> url() {
    return url;
  }

  public int untilSignalled() throws IOException {
    List<Device> devices =
        stage == Stage.SIMULATION
            ? List.of()
            : hosts.stream().flatMap(host -> host.bench.devices().stream()).toList();
    try (Shutdown shutdown = new Shutdown(devices)) {
      try {
        for (BenchHost host : hosts) {
          host.claim();
        }
        return serve(shutdown);
      } finally {
        for (BenchHost host : hosts) {
          host.close();
        }
      }
    }
  }

  private int serve(Shutdown shutdown) throws IOException {
    shutdown.onSignal(this::end);
    List<CompletableFuture<List<String>>> lives =
        hosts.stream().map(host -> begin(host, shutdown)).toList();
    CompletableFuture<Void> over =
        CompletableFuture.allOf(lives.toArray(CompletableFuture<?>[]::new));
    // On a thread of its own, so that an output which nobody reads cannot hold off the safe state.
    CompletableFuture<String> announced = inBackground("announce", this::announce);
    var unused =
        announced.whenComplete(
            (address, failure) -> {
              if (failure == null) {
                url.complete(address);
              } else {
                url.completeExceptionally(failure);
                end();
              }
            });
    try (listening) {
      over.join();
      announced.getNow("");
    } catch (CompletionException failure) {
      if (failure.getCause() instanceof IOException cause) {
        throw cause;
      }
      throw failure.getCause() instanceof RuntimeException cause ? cause : failure;
    }
    List<String> unconfirmed = lives.stream().flatMap(life -> life.join().stream()).toList();
    int code =
        unconfirmed.isEmpty() && hosts.stream().allMatch(host -> host.end.join())
            ? ExitCode.DONE
            : ExitCode.MISSED;
    if (stage == Stage.SIMULATION) {
      shutdown.setExitCode(code);
    } else {
      shutdown.exitSoon(code);
    }
    output.say("Ended. Safe state " + RunText.safeState(unconfirmed));
    return code;
  }

  private CompletableFuture<List<String>> begin(BenchHost host, Shutdown shutdown) {
    return inBackground("bench", () -> host.serve(shutdown))
        .whenComplete(
            (unconfirmed, failure) ->
                Optional.ofNullable(failure).ifPresent(host.opened::completeExceptionally));
  }

  /** Has {@link #untilSignalled} leave each bench safe, and return. */
  void end() {
    hosts.forEach(host -> host.end.complete(true));
  }

  private String announce() throws IOException {
    ServedBenches benches =
        new ServedBenches(hosts.stream().map(host -> host.opened.join()).toList());
    List<String> names = hosts.stream().map(host -> host.bench.name()).toList();
    Map<String, Object> where = new LinkedHashMap<>(listening.open(benches, output));
    where.put("bench", names.get(0));
    where.put("benches", names);
    where.put("stage", stage.word());
    output.json(where);
    output.say(
        (names.size() == 1 ? "Serving the bench '" : "Serving the benches '")
            + String.join("', '", names)
            + "', stage "
            + stage.word()
            + (stage.drives() ? ", REAL DEVICES" : "")
            + ". Ctrl-C ends it in the safe state.");
    hosts.forEach(host -> host.hazardSummary().ifPresent(output::say));
    return String.valueOf(where.get("url"));
  }

  static <T> CompletableFuture<T> inBackground(String name, Callable<T> work) {
    CompletableFuture<T> done = new CompletableFuture<>();
    Threads.start(
        name,
        () -> {
          try {
            done.complete(work.call());
          } catch (Exception | Error failure) {
            done.completeExceptionally(failure);
          }
        });
    return done;
  }
}
