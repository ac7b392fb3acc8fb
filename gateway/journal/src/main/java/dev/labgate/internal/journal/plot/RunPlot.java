package dev.labgate.internal.journal.plot;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.labgate.api.Quantity;
import dev.labgate.internal.files.Json;
import dev.labgate.internal.journal.Digest;
import dev.labgate.internal.journal.Entry;
import dev.labgate.internal.journal.EventKinds;
import dev.labgate.internal.journal.Journal;
import dev.labgate.internal.journal.RunSummary;
import dev.labgate.internal.journal.Zlib;
import dev.labgate.internal.journal.format.DecisionJson;
import dev.labgate.internal.journal.format.ValueJson;
import dev.labgate.internal.report.Band;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.zip.InflaterInputStream;
import org.jspecify.annotations.Nullable;

/**
 * The state at a run's decisions, thinned, and marks for what happened. It is stored with the run
 * as that is written, so a reader goes through only the events that came since.
 */
public final class RunPlot implements Digest {
  /** The most that can be asked for. */
  public static final int MOST_POINTS = 5000;

  /** A stored plot of another version is made again. */
  private static final int VERSION = 1;

  private static final int THINNED_AT = 6000;

  /** Under three hours of the reference bench, which take a reader a fraction of a second. */
  private static final long STORED_EVERY = 100_000;

  /** Fewer events than this are read as quickly as a stored plot. */
  private static final long WORTH_STORING = 20_000;

  // A row is these three, then for each quantity its value, target and band.
  private static final int TIME = 0;
  private static final int STEP = 1;
  private static final int SETPOINT = 2;
  private static final int FIRST_VALUE = 3;

  private static final Set<String> READ =
      Set.of(
          EventKinds.ATTEMPT,
          EventKinds.DECISION,
          EventKinds.VERDICT,
          EventKinds.DOSE,
          EventKinds.TRIP,
          EventKinds.ALARM,
          EventKinds.HOLD,
          EventKinds.HOLD_ENDED,
          EventKinds.END);

  /**
   * A dose, veto, alarm, hold or trip.
   *
   * @param step that of the decision before it, or -1
   * @param untilS when a hold ended
   */
  public record Mark(Entry event, int step, @Nullable Double untilS) {}

  private final List<Quantity> quantities;
  private final int[] valueColumns;
  private final Map<String, PlotMarks> marks = new TreeMap<>();
  private List<double[]> rows = new ArrayList<>();
  private JsonNode checkpoint = Json.object();
  private int step = -1;
  private long seq;
  private long storedSeq;
  private boolean ended;

  /** Of a run that has no events yet. */
  public RunPlot(List<Quantity> quantities) {
    this.quantities = quantities;
    valueColumns = IntStream.range(0, quantities.size()).map(i -> FIRST_VALUE + 3 * i).toArray();
  }

  /** Of a run as it stands. If that takes much reading, it is stored for the next reader. */
  public static RunPlot of(Journal journal, RunSummary run, List<Quantity> quantities) {
    RunPlot plot =
        journal
            .digest(run.id())
            .flatMap(stored -> read(stored, quantities))
            .orElseGet(() -> new RunPlot(quantities));
    if (plot.seq < run.events()) {
      journal.scanFrom(run.id(), plot.seq + 1, READ::contains, plot::take);
    }
    if (plot.seq - plot.storedSeq >= WORTH_STORING) {
      journal.keep(run.id(), plot.stored());
    }
    return plot;
  }

  /** How many decisions there are. */
  public int steps() {
    return step + 1;
  }

  /** In order of time. */
  public List<Mark> marks() {
    return marks.values().stream()
        .flatMap(ofKind -> ofKind.kept().stream())
        .sorted(Comparator.comparingLong(mark -> mark.event().seq()))
        .toList();
  }

  /**
   * {@code target} and {@code band} have the run's own by quantity, for where a recipe has none.
   */
  public List<ObjectNode> points(int most, JsonNode target, JsonNode band) {
    List<ObjectNode> points = new ArrayList<>();
    for (double[] row : PlotThinning.thinned(rows, valueColumns, most)) {
      ObjectNode point = Json.object().put("step", (int) row[STEP]).put("time_s", row[TIME]);
      point.put("setpoint_c", ValueJson.orNull(row[SETPOINT]));
      for (int i = 0; i < valueColumns.length; i++) {
        String key = quantities.get(i).key();
        int column = valueColumns[i];
        point.put(key, ValueJson.orNull(row[column]));
        if (Double.isNaN(row[column + 1])) {
          point.set("target_" + key, target.get(key));
          point.set("band_" + key, target.has(key) ? band.get(key) : null);
        } else {
          point.put("target_" + key, row[column + 1]);
          point.put("band_" + key, ValueJson.orNull(row[column + 2]));
        }
      }
      points.add(point);
    }
    return points;
  }

  @Override
  public void take(Entry entry) {
    seq = entry.seq();
    ended = entry.kind().equals(EventKinds.END);
    JsonNode body = entry.body();
    switch (entry.kind()) {
      case EventKinds.DECISION -> {
        step = body.path("step").asInt();
        checkpoint = body.has("checkpoint") ? body.path("checkpoint") : checkpoint;
        point(entry, body.path("seen"));
      }
      case EventKinds.END -> {
        endHolds(entry, hold -> true);
        // What tripped a run happened after its last decision.
        if (step >= 0 && body.path("final").isObject()) {
          point(entry, body.path("final"));
        }
      }
      case EventKinds.VERDICT -> markIf(entry.text("verdict").equals("veto"), entry);
      case EventKinds.ALARM -> markIf(entry.text("state").equals("unacknowledged"), entry);
      case EventKinds.DOSE, EventKinds.HOLD -> markIf(true, entry);
      case EventKinds.TRIP -> {
        endHolds(entry, hold -> true);
        markIf(true, entry);
      }
      case EventKinds.ATTEMPT -> endHolds(entry, hold -> true);
      case EventKinds.HOLD_ENDED ->
          endHolds(
              entry,
              hold ->
                  hold.text("source").equals(entry.text("source"))
                      && hold.text("rule").equals(entry.text("rule")));
      default -> {}
    }
  }

  @Override
  public Optional<Stored> due() {
    return seq - storedSeq >= STORED_EVERY || (ended && seq >= WORTH_STORING)
        ? Optional.of(stored())
        : Optional.empty();
  }

  private void point(Entry entry, JsonNode state) {
    double[] row = new double[width()];
    row[TIME] = entry.seconds();
    row[STEP] = step;
    row[SETPOINT] =
        state.path("running").asBoolean() ? ValueJson.number(state.path("setpoint_c")) : Double.NaN;
    // A recipe's targets move, and are in its checkpoint.
    Map<Quantity, Band> held = DecisionJson.bands(checkpoint);
    for (int i = 0; i < valueColumns.length; i++) {
      String key = quantities.get(i).key();
      Band band = held.get(quantities.get(i));
      int column = valueColumns[i];
      row[column] =
          ValueJson.number(state.has(key) ? state.path(key) : state.path("others").path(key));
      // It sets the stirring and the outputs, and holds them to no band.
      JsonNode set =
          checkpoint.has(key) ? checkpoint.path(key) : checkpoint.path("outputs").path(key);
      row[column + 1] = band != null ? band.target() : set.isNumber() ? set.asDouble() : Double.NaN;
      row[column + 2] = band == null ? Double.NaN : band.within();
    }
    rows.add(row);
    if (rows.size() >= THINNED_AT) {
      rows = PlotThinning.thinned(rows, valueColumns, MOST_POINTS);
    }
  }

  private void markIf(boolean notable, Entry entry) {
    if (notable) {
      marks.computeIfAbsent(entry.kind(), any -> new PlotMarks()).add(new Mark(entry, step, null));
    }
  }

  private void endHolds(Entry entry, Predicate<Entry> which) {
    PlotMarks holds = marks.get(EventKinds.HOLD);
    if (holds != null) {
      holds.end(entry.seconds(), which);
    }
  }

  private int width() {
    return FIRST_VALUE + 3 * quantities.size();
  }

  private String layout() {
    return VERSION + " " + quantities.stream().map(Quantity::key).toList();
  }

  /** The length of a JSON header, the header, and the rows as doubles; all compressed by zlib. */
  private Stored stored() {
    storedSeq = seq;
    ObjectNode json = Json.object().put("layout", layout()).put("step", step);
    ObjectNode byKind = json.<ObjectNode>set("checkpoint", checkpoint).putObject("marks");
    marks.forEach((kind, ofKind) -> byKind.set(kind, ofKind.json()));
    byte[] header = Json.bytes(json);
    ByteBuffer plain =
        ByteBuffer.allocate(Integer.BYTES + header.length + rows.size() * width() * Double.BYTES);
    DoubleBuffer numbers = plain.putInt(header.length).put(header).asDoubleBuffer();
    rows.forEach(numbers::put);
    return new Stored(seq, Zlib.pack(plain.array()));
  }

  private static Optional<RunPlot> read(Stored stored, List<Quantity> quantities) {
    RunPlot plot = new RunPlot(quantities);
    try (InputStream in = new InflaterInputStream(new ByteArrayInputStream(stored.data()))) {
      ByteBuffer plain = ByteBuffer.wrap(in.readAllBytes());
      int length = plain.getInt();
      JsonNode json = Json.MAPPER.readTree(plain.array(), Integer.BYTES, length);
      if (!json.path("layout").asText().equals(plot.layout())) {
        return Optional.empty();
      }
      DoubleBuffer numbers = plain.position(Integer.BYTES + length).asDoubleBuffer();
      while (numbers.hasRemaining()) {
        double[] row = new double[plot.width()];
        numbers.get(row);
        plot.rows.add(row);
      }
      json.path("marks")
          .forEachEntry((kind, kept) -> plot.marks.put(kind, PlotMarks.read(kind, kept)));
      plot.checkpoint = json.path("checkpoint");
      plot.step = json.path("step").asInt();
      plot.seq = stored.seq();
      plot.storedSeq = stored.seq();
      return Optional.of(plot);
    } catch (IOException failedItsChecksum) {
      return Optional.empty();
    }
  }
}
