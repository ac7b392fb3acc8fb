package dev.labgate.internal.history;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.labgate.internal.files.Json;
import dev.labgate.internal.journal.Entry;
import dev.labgate.internal.journal.EventKinds;
import dev.labgate.internal.journal.Journal;
import dev.labgate.internal.journal.catalog.ListedRun;
import dev.labgate.internal.journal.catalog.RunTable;
import dev.labgate.internal.journal.export.Exports;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The journal's runs, and their events as it has them. */
public final class RunHistory {
  /** In characters. A thousand of a model's longest replies would be 70 MB, held several times. */
  private static final int FULL_PAGE = 2 << 20;

  private RunHistory() {}

  /** Of runs that begin at the page's first. */
  public static ObjectNode page(Stream<ListedRun> runs, int limit) {
    List<ListedRun> found = runs.limit(limit + 1L).toList();
    ObjectNode page = Json.object();
    page.putArray("items").addAll(found.stream().limit(limit).map(ListedRun::json).toList());
    return page.put("next", found.size() > limit ? found.get(limit).id() : null);
  }

  /** Every page has the columns of the whole table. */
  public static ObjectNode page(RunTable table, @Nullable String from, int limit) {
    Map<String, ListedRun> runs = new LinkedHashMap<>();
    table.runs().forEach(run -> runs.put(run.id(), run));
    return table
        .header()
        .setAll(
            Paging.ofNames(
                List.copyOf(runs.keySet()),
                from,
                limit,
                id -> table.row(Objects.requireNonNull(runs.get(id)))));
  }

  /** Of these kinds, or of all if there are none. */
  public static ObjectNode events(
      Journal journal, String id, List<String> kinds, long from, int limit) {
    List<Entry> found = new ArrayList<>();
    AtomicLong characters = new AtomicLong();
    AtomicReference<@Nullable Long> next = new AtomicReference<>();
    Predicate<Entry> fits =
        entry -> {
          if (found.size() >= limit || characters.get() >= FULL_PAGE) {
            next.set(entry.seq());
            return false;
          }
          characters.addAndGet(entry.body().toString().length());
          return found.add(entry);
        };
    if (!kinds.isEmpty() && kinds.stream().allMatch(EventKinds::isLandmark)) {
      journal.requireComplete(id);
      for (Entry entry : journal.landmarks(id, kinds.stream().distinct().toArray(String[]::new))) {
        if (entry.seq() >= from && !fits.test(entry)) {
          break;
        }
      }
    } else {
      journal.scanWhile(id, from, kind -> kinds.isEmpty() || kinds.contains(kind), fits);
    }
    return Paging.ofNumbered(found.stream().map(Exports::json).toList(), next.get());
  }
}
