package dev.labgate.internal.journal;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds a step in a run by bisection, so that a late page reads nothing of the nights before. */
public final class StepSearch {
  /** In events. About a row of the journal, which is read whole anyway. */
  private static final long NEAR = 2000;

  private StepSearch() {}

  /** The seq of a decision shortly before this step was first taken, or else 1. */
  public static long before(Journal journal, String id, long step) {
    List<Long> bounds = new ArrayList<>();
    journal.landmarks(id, EventKinds.ATTEMPT).forEach(attempt -> bounds.add(attempt.seq()));
    bounds.add(journal.summary(id).events() + 1);
    long found = 1;
    // Steps rise within an attempt, but the next attempt may take some again.
    for (int attempt = 1; attempt < bounds.size(); attempt++) {
      long end = bounds.get(attempt);
      long low = bounds.get(attempt - 1);
      long high = end;
      while (high - low > NEAR) {
        long middle = (low + high) / 2;
        Entry decision = firstDecision(journal, id, middle, high, any -> true);
        if (decision != null && stepOf(decision) < step) {
          found = decision.seq();
          low = found;
        } else {
          high = middle;
        }
      }
      if (firstDecision(journal, id, low, end, decision -> stepOf(decision) >= step) != null) {
        break;
      }
    }
    return found;
  }

  private static long stepOf(Entry decision) {
    return decision.body().path("step").asLong();
  }

  private static @Nullable Entry firstDecision(
      Journal journal, String id, long from, long to, Predicate<Entry> fits) {
    List<Entry> found = new ArrayList<>();
    journal.scanWhile(
        id,
        from,
        EventKinds.DECISION::equals,
        decision -> decision.seq() < to && !(fits.test(decision) && found.add(decision)));
    return found.isEmpty() ? null : found.get(0);
  }
}
