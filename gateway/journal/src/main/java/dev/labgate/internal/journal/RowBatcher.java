package dev.labgate.internal.journal;

import com.fasterxml.jackson.databind.JsonNode;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Turns events into rows. Routine events go to disk as they come, in small plain rows, and a later
 * write replaces those with one compressed row. A write that fails changes nothing here.
 */
final class RowBatcher {
  private static final int BATCH_BYTES = 192 << 10;

  /** An event that has no place in the chain yet. */
  record Draft(long nanos, String kind, JsonNode body) {}

  private final RowStore rowStore;
  private HashChain head;
  private List<Row> loose = List.of();
  private int looseBytes;
  private volatile @Nullable Digest digest;

  RowBatcher(RowStore rowStore, HashChain head) {
    this.rowStore = rowStore;
    this.head = head;
  }

  void keep(Digest kept) {
    digest = kept;
  }

  void write(List<Draft> drafts) throws SQLException {
    HashChain chain = head.copy();
    List<Row> open = new ArrayList<>(loose);
    List<Row> rows = new ArrayList<>();
    int openBytes = looseBytes;
    for (Draft draft : drafts) {
      boolean landmark = EventKinds.isLandmark(draft.kind());
      if (landmark) {
        if (chain.hasUncut()) {
          open.add(chain.cut(Row.BATCH));
        }
        pack(open, rows);
        openBytes = 0;
      }
      chain.add(draft.nanos(), draft.kind(), draft.body());
      if (landmark) {
        rows.add(chain.cut(draft.kind()));
      }
    }
    if (chain.hasUncut()) {
      Row fresh = chain.cut(Row.BATCH);
      open.add(fresh);
      openBytes += fresh.data().length;
      if (openBytes < BATCH_BYTES) {
        rows.add(fresh);
      } else {
        pack(open, rows);
        openBytes = 0;
      }
    }
    rowStore.store(rows);
    digest(drafts, head.seq());
    head = chain;
    loose = open;
    looseBytes = openBytes;
  }

  /** The events are on disk by now, so nothing here may fail their write. */
  private void digest(List<Draft> drafts, long seqBefore) {
    Digest kept = digest;
    if (kept == null) {
      return;
    }
    try {
      long seq = seqBefore;
      for (Draft draft : drafts) {
        kept.take(new Entry(++seq, draft.nanos(), draft.kind(), draft.body()));
      }
      Optional<Digest.Stored> due = kept.due();
      if (due.isPresent()) {
        rowStore.store(due.get());
      }
    } catch (SQLException e) {
      // The next one takes its place.
    } catch (RuntimeException e) {
      digest = null;
    }
  }

  private static void pack(List<Row> open, List<Row> into) {
    if (!open.isEmpty()) {
      into.add(Row.pack(open));
      open.clear();
    }
  }
}
