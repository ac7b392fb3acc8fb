package dev.labgate.internal.journal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.labgate.api.Clock;
import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.files.Names;
import dev.labgate.internal.report.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The runs of one data directory. Several processes may use it at once; one instance belongs to one
 * thread. What is damaged, newer or out of reach is a {@link BadInput}.
 */
public final class Journal implements AutoCloseable {
  public static final String FILE = "journal.db";

  /** A larger file takes too long to check whole before each run. */
  private static final long CHECKED_BYTES = 64 << 20;

  private static final DateTimeFormatter STAMP =
      DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss", Locale.ROOT).withZone(ZoneOffset.UTC);

  private static final class Enough extends RuntimeException {
    Enough() {
      super(null, null, false, false);
    }
  }

  interface Query<T> {
    T on(RowQueries rows) throws SQLException, Damage;
  }

  private final Path dataDir;
  private final Path file;
  private final @Nullable Connection connection;
  private BooleanSupplier abandoned = () -> false;
  private UnaryOperator<RowStore> disk = rowStore -> rowStore;

  private Journal(Path dataDir, boolean evenIfCutShort) {
    this.dataDir = dataDir;
    this.file = dataDir.resolve(FILE);
    try {
      this.connection = Files.notExists(file) ? null : Database.reader(file, evenIfCutShort);
    } catch (SQLException e) {
      throw Database.refusal(file, e);
    }
  }

  /** For reading alone. A directory with no journal has no runs, and is left so. */
  public static Journal read(Path dataDir) {
    return new Journal(dataDir, false);
  }

  /**
   * As {@link #read}. Once it is {@code abandoned}, a scan throws {@code CancellationException}.
   */
  public static Journal read(Path dataDir, BooleanSupplier abandoned) {
    Journal journal = read(dataDir);
    journal.abandoned = abandoned;
    return journal;
  }

  /** As {@link #read}, but takes a file that has lost its end too, to tell what went with it. */
  public static Journal examine(Path dataDir) {
    return new Journal(dataDir, true);
  }

  /** For writing too: makes the journal if there is none, and checks its pages if there is. */
  public static Journal open(Path dataDir) {
    Path file = dataDir.resolve(FILE);
    try {
      Database.createIfMissing(file);
      boolean small = Files.size(file) <= CHECKED_BYTES;
      Journal journal = read(dataDir);
      if (journal.isArchive()) {
        journal.close();
        throw onlyRead(file);
      }
      Optional<String> fault = small ? journal.pageFault("quick_check(1)") : Optional.empty();
      if (fault.isPresent()) {
        journal.close();
        throw Database.damaged(file, fault.get());
      }
      return journal;
    } catch (IOException | SQLException e) {
      throw Database.refusal(file, e);
    }
  }

  /** Sorts by time, in UTC. */
  public static String newId() {
    return STAMP.format(Instant.now())
        + "-"
        + Integer.toHexString(ThreadLocalRandom.current().nextInt(0x100000, 0x1000000));
  }

  public Path file() {
    return file;
  }

  /** Oldest first. */
  public List<String> ids() {
    return connection == null
        ? List.of()
        : ask("", rows -> rows.heads().stream().map(RowQueries.Head::id).toList());
  }

  /** Oldest first. */
  public List<RunSummary> runs() {
    return ids().stream().map(this::summary).toList();
  }

  /**
   * By run, oldest first, a number that changes when it gains an event or a result, or is archived
   * or restored.
   */
  public Map<String, Long> revisions() {
    Map<String, Long> revisions = new LinkedHashMap<>();
    if (connection != null) {
      ask("", RowQueries::heads).forEach(head -> revisions.put(head.id(), head.events()));
      ask("", rows -> rows.results().counts())
          .forEach((id, count) -> revisions.computeIfPresent(id, (run, events) -> events + count));
      ask("", RowQueries::archived)
          .forEach(id -> revisions.computeIfPresent(id, (run, count) -> -count));
    }
    return revisions;
  }

  /** The id that this is, begins or ends; {@code last} is the latest run's. */
  public String resolve(String text) {
    List<String> ids = ids();
    for (int i = ids.size() - 1; i >= 0 && text.equalsIgnoreCase("last"); i--) {
      if (!summary(ids.get(i)).upkeep()) {
        return ids.get(i);
      }
    }
    String part = text.strip().toLowerCase(Locale.ROOT);
    List<String> found =
        ids.contains(part)
            ? List.of(part)
            : ids.stream()
                .filter(id -> !part.isEmpty() && (id.startsWith(part) || id.endsWith(part)))
                .toList();
    if (found.size() != 1) {
      throw new BadInput(
          (found.isEmpty() ? "there is no run " : found.size() + " runs match ")
              + Names.quote(text)
              + " in "
              + file
              + "; 'labgate runs list' shows them");
    }
    return found.get(0);
  }

  public RunSummary summary(String id) {
    // Asked first: a run that ends in between is then never taken for interrupted.
    boolean held = isHeld(id);
    return ask(
        id,
        rows -> {
          RowQueries.Head head = head(rows, id);
          JsonNode start = MissingNode.getInstance();
          JsonNode end = start;
          int attempts = 0;
          try {
            for (Entry entry :
                rows.landmarks(head, EventKinds.START, EventKinds.ATTEMPT, EventKinds.END)) {
              start = entry.kind().equals(EventKinds.START) ? entry.body() : start;
              end = entry.kind().equals(EventKinds.END) ? entry.body() : MissingNode.getInstance();
              attempts += entry.kind().equals(EventKinds.ATTEMPT) ? 1 : 0;
            }
          } catch (Damage e) {
            start = MissingNode.getInstance();
          }
          String outcome =
              start.isMissingNode()
                  ? RunSummary.DAMAGED
                  : end.path("outcome").asText(held ? RunSummary.RUNNING : RunSummary.INTERRUPTED);
          return new RunSummary(id, start, end, outcome, Math.max(1, attempts), head.events());
        });
  }

  /** A run's events of these kinds, none of them routine, in order. Quick however long the run. */
  public List<Entry> landmarks(String id, String... kinds) {
    return ask(id, rows -> rows.landmarks(head(rows, id), kinds));
  }

  /** The time of the event before this landmark. */
  public long nanosBefore(String id, Entry landmark) {
    return ask(id, rows -> rows.nanosBefore(head(rows, id), landmark.seq()));
  }

  /** The time of a run's last event. Quick however long the run. */
  public long lastNanos(RunSummary run) {
    long[] last = {0};
    scanFrom(run.id(), run.events(), kind -> true, entry -> last[0] = entry.nanos());
    return last[0];
  }

  /** When a run ended or was last heard of. Empty if it is under way, damaged or upkeep. */
  public Optional<Instant> endOf(RunSummary run) {
    if (run.upkeep() || Set.of(RunSummary.RUNNING, RunSummary.DAMAGED).contains(run.outcome())) {
      return Optional.empty();
    } else if (run.end().has("at")) {
      return Optional.of(Instant.parse(run.end().path("at").asText()));
    }
    // A simulation's clock says nothing of the date.
    Instant began = Instant.parse(run.start().path("at").asText());
    return Optional.of(run.simulated() ? began : began.plusNanos(lastNanos(run)));
  }

  /** Refuses a run that has lost rows, without reading its routine events. */
  public void requireComplete(String id) {
    if (ask(id, rows -> rows.stored(head(rows, id)) != head(rows, id).events())) {
      scan(id, kind -> false, entry -> {});
    }
  }

  /**
   * Gives a run's events of the wanted kinds in order, and checks all. Returns the last one's time.
   */
  public long scan(String id, Predicate<String> wanted, Consumer<Entry> reader) {
    return ask(id, rows -> rows.scan(id, wanted, reader)).nanos();
  }

  /** As {@link #scan}, from this event on. What lies before it is neither read nor checked. */
  public void scanFrom(String id, long seq, Predicate<String> wanted, Consumer<Entry> reader) {
    ask(
        id,
        rows -> {
          rows.scanFrom(head(rows, id), seq, wanted, reader);
          return id;
        });
  }

  /** As {@link #scanFrom}, for only as long as the reader answers true. */
  public void scanWhile(String id, long seq, Predicate<String> wanted, Predicate<Entry> reader) {
    try {
      scanFrom(
          id,
          seq,
          wanted,
          entry -> {
            if (!reader.test(entry)) {
              throw new Enough();
            }
          });
    } catch (Enough e) {
      // The reader has all that it needs.
    }
  }

  /** Where to begin a scan that is to give every event from this time on. */
  public long seqBefore(String id, long nanos) {
    return ask(id, rows -> rows.seqBefore(head(rows, id), nanos));
  }

  public Optional<Digest.Stored> digest(String id) {
    return ask(id, rows -> rows.digests().of(id));
  }

  /** Stores a digest for later readers, if the journal can be written. */
  public void keep(String id, Digest.Stored digest) {
    try (Connection writer = Database.writer(file, false)) {
      new DigestRows(writer).store(id, digest);
    } catch (SQLException e) {
      // They make it again.
    }
  }

  /** The first of the run's events, or of its recorded results, that is damaged or missing. */
  public Optional<Damage> verify(String id) {
    return ask(
        id,
        rows -> {
          try {
            rows.scan(id, kind -> false, entry -> {});
            rows.results().of(id);
            return Optional.empty();
          } catch (Damage damage) {
            return Optional.of(damage);
          }
        });
  }

  /**
   * What is wrong with the file apart from any one run's events: its pages, or runs that are gone.
   */
  public List<String> verifyFile() {
    List<String> faults = new ArrayList<>();
    if (connection != null) {
      pageFault("integrity_check(1)").ifPresent(faults::add);
      long gone = ask("", rows -> rows.begun() - rows.heads().size());
      if (gone > 0) {
        faults.add(
            gone
                + " of the runs that were begun in it "
                + (gone == 1 ? "is" : "are")
                + " missing whole");
      }
      long lost = ask("", rows -> rows.results().lost());
      if (lost > 0) {
        faults.add("it has lost " + lost + " of the results that were recorded in it");
      }
    }
    return faults;
  }

  /** The directory to which the run's routine events were moved, if they were. */
  public Optional<Path> archiveOf(String id) {
    return ask(
        id,
        rows -> {
          List<Row> first = rows.archived(head(rows, id), 1);
          return first.isEmpty()
              ? Optional.empty()
              : Optional.of(Path.of(first.get(0).whereabouts().path("archive").asText()));
        });
  }

  /** What was added to a run afterwards, in order, with what has since been corrected. */
  public List<RecordedResult> results(String id) {
    return ask(id, rows -> rows.results().of(id));
  }

  /** Adds all or none, and has them on disk when it returns. The run may be under way. */
  public void record(String id, List<RecordedResult> results) {
    if (isArchive()) {
      throw onlyRead(file);
    } else if (summary(id).upkeep()) {
      throw new BadInput(id + " is a note of upkeep, and takes no results");
    }
    change(id, true, rows -> rows.results().add(id, results));
  }

  /** As {@link #ask}, on a connection that can write. */
  <T> T change(String id, boolean synced, Query<T> change) {
    try (Connection writer = Database.writer(file, synced)) {
      return change.on(new RowQueries(writer, abandoned));
    } catch (SQLException e) {
      throw Database.refusal(file, e);
    } catch (Damage e) {
      throw damaged(id, e);
    }
  }

  /** Begins a run, with its first event on disk. The writer outlives this journal. */
  public RunWriter begin(String id, JsonNode start, RunWriter.Pace pace, Clock clock) {
    if (ask(id, rows -> rows.head(id)).isPresent()) {
      throw new BadInput("there is a run " + id + " already");
    }
    RunWriter writer = writer(id, 1, HashChain.origin(id), lock(id), pace, clock);
    if (!writer.commit(EventKinds.START, start).join()) {
      writer.close();
      throw new BadInput(
          "the run cannot be recorded in " + file + ": " + writer.shortfall().orElse(""));
    }
    return writer;
  }

  /** Goes on with a run whose chain is whole, and is as long as when {@code seen} was read. */
  public RunWriter reopen(RunSummary seen, RunWriter.Pace pace, Clock clock) {
    String id = seen.id();
    RunLock lock = lock(id);
    try {
      HashChain end = ask(id, rows -> rows.scan(id, kind -> false, entry -> {}));
      if (end.seq() != seen.events()) {
        throw new BadInput("run " + id + " was resumed by another labgate meanwhile");
      }
      return writer(id, seen.attempts() + 1, end, lock, pace, clock);
    } catch (BadInput e) {
      lock.release();
      throw e;
    }
  }

  /** Puts something between writers and the database, as tests of a failing disk do. */
  void through(UnaryOperator<RowStore> between) {
    disk = between;
  }

  @Override
  public void close() {
    try {
      if (connection != null) {
        connection.close();
      }
    } catch (SQLException e) {
      // It has written nothing.
    }
  }

  /** Whether a process is writing the run. */
  boolean isHeld(String id) {
    return RunLock.isHeld(dataDir, id);
  }

  /** Whether it holds copies of another journal's runs, whose doses must not count twice. */
  boolean isArchive() {
    return ask("", rows -> rows.sql().hasTable(Archive.MARK));
  }

  private static BadInput onlyRead(Path file) {
    return new BadInput(file + " is an archive, which can only be read; give another --data");
  }

  private RunLock lock(String id) {
    try {
      return RunLock.take(dataDir, id)
          .orElseThrow(() -> new BadInput("run " + id + " is still running"));
    } catch (IOException e) {
      throw Database.refusal(file, e);
    }
  }

  private RunWriter writer(
      String id, int attempt, HashChain end, RunLock lock, RunWriter.Pace pace, Clock clock) {
    try {
      RowStore rowStore =
          disk.apply(new SqliteRowStore(Database.writer(file, pace == RunWriter.Pace.LIVE), id));
      return new RunWriter(
          id,
          attempt,
          pace,
          clock,
          new RowBatcher(rowStore, end),
          () -> {
            try {
              rowStore.close();
            } catch (SQLException e) {
              // What was committed is in the log, which the next connection takes up.
            }
            lock.release();
          });
    } catch (SQLException e) {
      lock.release();
      throw Database.refusal(file, e);
    }
  }

  private Optional<String> pageFault(String check) {
    try {
      return Optional.of(Database.pragma(Objects.requireNonNull(connection), check))
          .filter(answer -> !answer.equals("ok"))
          .map(Text::line);
    } catch (SQLException e) {
      if (Database.isDamage(e)) {
        return Optional.of(Database.why(e));
      }
      throw Database.refusal(file, e);
    }
  }

  static RowQueries.Head head(RowQueries rows, String id) throws SQLException {
    return rows.head(id).orElseThrow(() -> new BadInput("there is no run " + Names.quote(id)));
  }

  <T> T ask(String id, Query<T> query) {
    if (connection == null) {
      throw new BadInput("there is no journal " + file);
    }
    try {
      return query.on(new RowQueries(connection, abandoned));
    } catch (SQLException e) {
      throw Database.refusal(file, e);
    } catch (Damage e) {
      throw damaged(id, e);
    }
  }

  private BadInput damaged(String id, Damage damage) {
    return Database.damaged(file, "in run " + id + ", " + damage.getMessage());
  }
}
