package dev.labgate.internal.journal.catalog;

import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.files.Names;
import dev.labgate.internal.journal.Journal;
import dev.labgate.internal.journal.RunSummary;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the runs of one journal. It keeps those that have ended, so that a later search reads only
 * what has changed. Any thread may use it, each with a {@link Journal} of its own.
 */
public final class RunCatalog {
  private record Kept(long revision, ListedRun run) {}

  private final Map<String, Kept> kept = new ConcurrentHashMap<>();

  /**
   * Newest first, and read only as far as the stream is.
   *
   * @param from the id at which to begin, or null
   */
  public Stream<ListedRun> newestFirst(Journal journal, RunFilter filter, @Nullable String from) {
    List<Map.Entry<String, Long>> revisions = new ArrayList<>(journal.revisions().entrySet());
    Collections.reverse(revisions);
    if (from != null && revisions.stream().noneMatch(run -> run.getKey().equals(from))) {
      throw new BadInput("from must be a page's next, and " + Names.quote(from) + " is none");
    }
    return revisions.stream()
        .dropWhile(run -> from != null && !run.getKey().equals(from))
        .map(run -> listed(journal, run.getKey(), run.getValue()))
        .filter(filter::matches);
  }

  /** The latest {@code most}, oldest first. */
  public List<ListedRun> latest(Journal journal, RunFilter filter, int most) {
    return oldestFirst(newestFirst(journal, filter, null).limit(most));
  }

  /** As {@link #latest}. Notes of upkeep are no experiments, and are left out unless asked for. */
  public RunTable table(Journal journal, RunFilter filter, int most) {
    return new RunTable(
        oldestFirst(
            newestFirst(journal, filter, null)
                .filter(
                    run -> filter.stage() != null || !run.text("stage").equals(RunSummary.UPKEEP))
                .limit(most)));
  }

  private static List<ListedRun> oldestFirst(Stream<ListedRun> newestFirst) {
    List<ListedRun> runs = new ArrayList<>(newestFirst.toList());
    Collections.reverse(runs);
    return runs;
  }

  private ListedRun listed(Journal journal, String id, long revision) {
    Kept known = kept.get(id);
    if (known != null && known.revision == revision) {
      return known.run;
    }
    RunSummary summary = journal.summary(id);
    ListedRun run = new ListedRun(journal, summary);
    // Without an end, its outcome follows its process, and can change with no new event.
    if (summary.end().isObject()) {
      kept.put(id, new Kept(revision, run));
    }
    return run;
  }
}
