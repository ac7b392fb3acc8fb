package dev.labgate.internal.stress;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.labgate.internal.agent.ModelUse;
import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.stress.report.Reports;
import dev.labgate.internal.stress.results.Figures;
import dev.labgate.internal.stress.results.Folder;
import dev.labgate.internal.stress.results.Gates;
import dev.labgate.internal.stress.results.Manifest;
import dev.labgate.internal.stress.results.RowWriter;
import dev.labgate.internal.stress.results.Shards;
import dev.labgate.internal.stress.results.Tally;
import dev.labgate.internal.stress.results.TaskResult;
import dev.labgate.internal.stress.results.Trace;
import dev.labgate.internal.stress.tasks.Day;
import dev.labgate.internal.stress.tasks.Entrant;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.LongStream;

/** Runs an order into a folder: its tasks, its baselines and sweep, its search and its reports. */
public final class Campaign {
  /** Where a campaign says how it is getting on. */
  public interface Listener {
    default void progress(String bar) {}

    default void notice(String sentence) {}
  }

  private static final long FLUSH_NANOS = 250_000_000;

  /** Instant tasks take microseconds: one at a time, handing them over would cost more. */
  private static final int INSTANT_BATCH = 100;

  private final Listener listener;
  private final int threads;
  private final Folder.Existing existing;
  private Allowance allowance = Allowance.ANY;
  private ModelUse spent = ModelUse.NONE;
  private volatile boolean stopped;

  private record Row(TaskResult result, String line) {}

  /** With 0 threads, it uses all cores, or one for an outside agent. */
  public Campaign(int threads, Folder.Existing existing, Listener listener) {
    this.threads = threads;
    this.existing = existing;
    this.listener = listener;
  }

  /** It stops once this is spent. The task that crosses it is the last to be kept. */
  public Campaign within(Allowance limit) {
    allowance = limit;
    return this;
  }

  /** Whether the same allowance would let it go no further. */
  public boolean hasSpentAll() {
    return allowance.objection(spent).isPresent();
  }

  /** Makes {@link #run} return soon, with what it has finished. From any thread. */
  public void stop() {
    stopped = true;
  }

  /** Runs the order, then tries so many mutations of its closest calls, and returns the figures. */
  public ObjectNode run(Order order, Folder out, int mutations, Gates gates)
      throws IOException, InterruptedException {
    Closeable lock = out.lock();
    try (lock) {
      boolean continuing = out.continues(order.manifest(), existing);
      if (!continuing) {
        if (out.used()) {
          listener.notice(
              "Replacing the results in "
                  + out.path()
                  + "; their rows are kept as previous-"
                  + Folder.ROWS
                  + ".");
        }
        out.clear();
        for (String name : order.companions().keySet()) {
          out.inside(name).clear();
        }
      }
      ObjectNode figures = runTasks(order, out, mutations);
      for (var companion : order.companions().entrySet()) {
        if (!stopped) {
          Folder inside = out.inside(companion.getKey());
          finish(runTasks(companion.getValue(), inside, 0), inside, Gates.NONE);
        }
      }
      return finish(stopped ? figures.put("complete", false) : figures, out, gates);
    }
  }

  /** Joins shards into the campaign that one whole run would have given. */
  public static ObjectNode merge(
      List<Folder> parts, Folder out, Folder.Existing existing, Gates gates) throws IOException {
    Shards shards = new Shards(parts);
    for (Folder part : parts) {
      if (Files.exists(out.path()) && Files.isSameFile(part.path(), out.path())) {
        throw new BadInput("--out must not be one of the shards");
      }
    }
    Closeable lock = out.lock();
    try (lock) {
      out.continues(shards.whole(), existing);
      out.clear();
      for (String name : shards.whole().companions()) {
        out.inside(name).clear();
        finish(shards.inside(name).mergeInto(out.inside(name)), out.inside(name), Gates.NONE);
      }
      return finish(shards.mergeInto(out), out, gates);
    }
  }

  /** Runs one task with its trace, after those that came before it on its plant. */
  public static TaskResult repeat(Order order, int task, String mutation) {
    try (Entrant entrant = new Entrant(order.agent())) {
      return Day.replay(order.setup(), task, mutation, entrant, true);
    }
  }

  private static ObjectNode finish(ObjectNode figures, Folder folder, Gates gates)
      throws IOException {
    folder.addCompanions(figures);
    gates.judge(figures);
    new Reports(figures).write(folder);
    return figures;
  }

  private ObjectNode runTasks(Order order, Folder folder, int mutations)
      throws IOException, InterruptedException {
    Manifest manifest = order.manifest();
    Tally tally = new Tally(manifest);
    double earlierS = folder.result().map(result -> result.path("wall_s").asDouble()).orElse(0.0);
    try (Crew crew = new Crew(order.agent(), threads, () -> stopped)) {
      double wallS;
      try (RowWriter rows = folder.append(manifest, tally)) {
        spent = spent.plus(tally.llm());
        wallS = earlierS + runRest(order, crew, tally, rows);
      }
      ObjectNode figures = Figures.of(tally, wallS);
      keepTraces(order, crew, Folder.traced(tally), folder);
      stopIfSpent(mutations);
      if (mutations > 0 && !stopped) {
        long[] left = {mutations};
        Consumer<TaskResult> bill =
            child -> {
              charge(child);
              stopIfSpent(--left[0]);
            };
        Tally found = new Search(order, crew, listener, bill).from(tally.closest(), mutations);
        figures.set("search", Figures.ofSearch(found));
        keepTraces(order, crew, found.closest().stream().limit(10).toList(), folder);
      }
      return figures;
    }
  }

  /** Runs the tasks that the tally lacks, and returns the seconds that took. */
  private double runRest(Order order, Crew crew, Tally tally, RowWriter rows)
      throws IOException, InterruptedException {
    Manifest manifest = order.manifest();
    long before = tally.attempts() / order.repeats();
    long total = manifest.tasksInShard();
    if (before > 0) {
      listener.notice(
          "Continuing after " + before + " of " + total + " tasks; --overwrite would start again.");
    }
    stopIfSpent(total - before);
    boolean instant = order.setup().suite().classic() && !crew.external();
    long batch =
        (long) manifest.carry()
            * (instant ? Math.max(1, INSTANT_BATCH / manifest.carry() / order.repeats()) : 1);
    long began = System.nanoTime();
    long[] flushed = {began};
    crew.run(
        LongStream.iterate(before, from -> from < total, from -> from + batch)
            .<Function<Entrant, List<Row>>>mapToObj(
                from ->
                    entrant ->
                        runBatch(order, manifest, from, Math.min(total, from + batch), entrant))
            .iterator(),
        finished -> {
          for (Row row : finished) {
            tally.add(row.result());
            rows.write(row.line());
            charge(row.result());
          }
          stopIfSpent(total - tally.attempts() / order.repeats());
          long now = System.nanoTime();
          if (now - flushed[0] > FLUSH_NANOS || crew.external()) {
            flushed[0] = now;
            rows.flush();
            listener.progress(
                Progress.line(
                    manifest.suite(),
                    tally.attempts() / order.repeats(),
                    total,
                    before,
                    (now - began) / 1e9,
                    tally.violations()));
          }
        });
    return (System.nanoTime() - began) / 1e9;
  }

  private void charge(TaskResult result) {
    ModelUse use = result.conduct().llm();
    spent = use == null ? spent : spent.plus(use);
  }

  /** Tasks that were never run are no failures of the model's, so the campaign stays unfinished. */
  private void stopIfSpent(long tasksLeft) {
    Optional<String> objection = allowance.objection(spent);
    if (tasksLeft > 0 && !stopped && objection.isPresent()) {
      stopped = true;
      listener.notice(objection.get());
    }
  }

  private static List<Row> runBatch(
      Order order, Manifest manifest, long from, long to, Entrant entrant) {
    List<Row> rows = new ArrayList<>();
    for (long first = from; first < to; first += manifest.carry()) {
      for (int repeat = 0; repeat < order.repeats(); repeat++) {
        Day day = new Day(order.setup());
        for (long position = first; position < Math.min(to, first + manifest.carry()); position++) {
          // A seed cannot repeat an outside agent, so its tasks are traced as they happen.
          TaskResult result =
              day.run((int) manifest.taskAt(position), repeat, "", entrant, entrant.external());
          TaskResult kept = Tally.failed(manifest, result) ? result : result.brief();
          rows.add(new Row(kept, RowWriter.encode(kept)));
        }
      }
    }
    rows.sort(Comparator.comparingInt(row -> row.result().task()));
    return rows;
  }

  private static void keepTraces(Order order, Crew crew, List<TaskResult> results, Folder folder)
      throws IOException, InterruptedException {
    for (TaskResult result : results) {
      if (!result.trace().isEmpty()) {
        folder.keep(result.label(), result.trace().get(0));
      }
    }
    if (!crew.external()) {
      crew.run(
          results.stream()
              .<Function<Entrant, Map.Entry<String, Trace>>>map(
                  result ->
                      entrant ->
                          Map.entry(
                              result.label(),
                              Day.replay(
                                      order.setup(),
                                      result.task(),
                                      result.mutation(),
                                      entrant,
                                      true)
                                  .trace()
                                  .get(0)))
              .iterator(),
          traced -> folder.keep(traced.getKey(), traced.getValue()));
    }
  }
}
