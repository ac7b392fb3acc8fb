package dev.labgate.internal.serve;

import dev.labgate.api.bench.Bench;
import dev.labgate.api.bench.Secret;
import dev.labgate.internal.files.BenchFile;
import dev.labgate.internal.files.Json;
import dev.labgate.internal.files.Stage;
import dev.labgate.internal.http.ServedBenches;
import dev.labgate.internal.journal.RunLabels;
import dev.labgate.internal.live.BenchClaims;
import dev.labgate.internal.live.BenchLock;
import dev.labgate.internal.live.DeviceBackend;
import dev.labgate.internal.live.Shutdown;
import dev.labgate.internal.queue.QueueFile;
import dev.labgate.internal.queue.QueueRunner;
import dev.labgate.internal.queue.QueueStore;
import dev.labgate.internal.queue.RunQueue;
import dev.labgate.internal.run.RunContext;
import dev.labgate.internal.service.BenchService;
import dev.labgate.internal.service.FeedEvent;
import dev.labgate.internal.service.StartRequest;
import dev.labgate.internal.session.Backend;
import dev.labgate.internal.sim.PlantOptions;
import dev.labgate.internal.staging.HazardReview;
import dev.labgate.internal.staging.ShadowDevices;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The life of one bench under {@code serve}: take it, watch it, and leave it safe. */
final class BenchHost implements AutoCloseable {
  /** What belongs in a service's log. The rest is in the console and the journal. */
  private static final Set<String> ROUTINE = Set.of("decision", "command", "dose", "veto");

  private final RunContext context;
  private final ServeOptions options;
  private final Stage stage;
  private final Secret token;
  final Bench bench;

  /** Begins its lines in the log, where there are several benches. */
  private final String prefix;

  /** Null in a shadow, which drives nothing. */
  private final @Nullable HazardReview hazards;

  private final AllowedAgents allowedAgents;
  private final @Nullable StartRequest changeover;
  private final Deque<Closeable> held = new ArrayDeque<>();
  private BenchLock.@Nullable Held lock;

  /** Completes with false if the bench can no longer be served. */
  final CompletableFuture<Boolean> end = new CompletableFuture<>();

  /** Completes once the bench is watched. */
  final CompletableFuture<ServedBenches.Entry> opened = new CompletableFuture<>();

  /** Refuses what is wrong with the request. Touches no device. */
  BenchHost(
      RunContext context,
      ServeOptions options,
      List<String> recipes,
      @Nullable String changeoverRecipe,
      Secret token,
      boolean alone) {
    this.context = context;
    this.options = options;
    this.token = token;
    stage = options.stage();
    BenchFile file = context.file().atStage(stage);
    bench = file.bench();
    prefix = alone ? "" : bench.name() + ": ";
    file.requireFilledIn();
    if (stage != Stage.SIMULATION) {
      file.requireFitForRealStage();
    }
    hazards = stage == Stage.SHADOW ? null : new HazardReview(context.file(), context.dataDir());
    if (hazards != null && stage.drives()) {
      hazards.requireAccepted();
      hazards.remember();
    }
    changeover =
        changeoverRecipe == null
            ? null
            : new StartRequest(
                null, changeoverRecipe, null, List.of(), null, null, null, null, RunLabels.NONE);
    allowedAgents =
        new AllowedAgents(
            bench,
            stage == Stage.SIMULATION,
            options.agents(),
            Stream.concat(recipes.stream(), Stream.ofNullable(changeoverRecipe)).toList(),
            ServedBench.hiding(ServedBench.secrets(context, token)));
  }

  /** Takes a real bench from every other gateway. Touches no device. */
  void claim() throws IOException {
    if (stage != Stage.SIMULATION) {
      lock = BenchClaims.take(bench);
      held.push(lock::close);
    }
  }

  /** Serves until {@link #end}, and gives the devices that are not known to have stopped. */
  List<String> serve(Shutdown shutdown) throws IOException {
    Optional<List<String>> safe;
    try (QueueStore queueFile =
            options.forOneProgram()
                ? QueueStore.NONE
                : new QueueFile(context.dataDir(), bench.name(), stage);
        ServedBench servedBench = new ServedBench(context, stage, backend(), token)) {
      ServedBenchService service = new ServedBenchService(servedBench, allowedAgents);
      RunQueue queue =
          new RunQueue(new ServedQueueBench(service, servedBench), queueFile, changeover);
      service.open();
      BenchService.Subscription log = service.subscribe(0, this::log);
      try (QueueRunner runner = queue.runner()) {
        if (lock != null) {
          servedBench.live.listen(lock, ServeCalls.handlers(service, servedBench));
        }
        if (hazards != null && stage.drives() && !hazards.acceptedSizes().isEmpty()) {
          servedBench.operatorLog.noteBetweenRuns(
              HazardReview.JOURNALLED, Json.tree(hazards.acceptedSizes()));
        }
        runner.start();
        opened.complete(new ServedBenches.Entry(bench.name(), service, queue));
        end.join();
      } finally {
        if (stage.drives()) {
          shutdown.stayFor(servedBench.live, prefix);
        }
        safe = service.close();
        log.close();
      }
    }
    return safe.orElse(List.of("any device")).stream().map(device -> prefix + device).toList();
  }

  Optional<String> hazardSummary() {
    return Optional.ofNullable(hazards)
        .map(review -> prefix + review.summary(context.benchOptions()));
  }

  @Override
  public void close() throws IOException {
    while (!held.isEmpty()) {
      held.pop().close();
    }
  }

  private Backend backend() {
    if (stage == Stage.SIMULATION) {
      PacedBackend simulated =
          new PacedBackend(
              bench,
              options.seed(),
              options.speed(),
              PlantOptions.of(context.file().plant().spec()));
      held.push(simulated::close);
      return simulated;
    }
    DeviceBackend devices =
        stage.drives()
            ? DeviceBackend.of(bench)
            : ShadowDevices.backend(
                bench, options.seed(), context.output()::warn, this::shadowFailed);
    held.push(devices::close);
    return devices;
  }

  private void log(FeedEvent news) {
    if (!ROUTINE.contains(news.kind())) {
      context
          .output()
          .say(
              String.format(
                  Locale.ROOT, "%s  %-10s %s%s", news.at(), news.kind(), prefix, news.text()));
    }
  }

  private void shadowFailed(Throwable failure) {
    end.complete(false);
    context.output().warn("labgate: " + prefix + "the shadow's simulation failed: " + failure);
  }
}
