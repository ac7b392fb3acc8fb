package dev.labgate.internal.serve;

import dev.labgate.api.Quantity;
import dev.labgate.internal.agent.Bands;
import dev.labgate.internal.agent.Observation;
import dev.labgate.internal.agent.Target;
import dev.labgate.internal.service.RecentData;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The last twelve hours of the vessel, for the live plots. */
public final class LivePlotData {
  static final double EVERY_S = 2;
  static final int KEPT = 21_600;

  /** Changes that matter about as much. */
  private static final Map<Quantity, Double> TELLING =
      Map.of(
          Quantity.TEMPERATURE,
          Bands.TASK.celsius(),
          Quantity.PH,
          Bands.TASK.ph(),
          Quantity.STIR,
          100.0);

  /** Of any other quantity, that change is this share. */
  private static final double TELLING_SHARE = 0.1;

  // A row has its time and these, and then the value, target and band of each quantity.
  private static final int HELD = 1;
  private static final int SETPOINT = 2;
  private static final int FIRST = 3;
  private static final List<String> PREFIXES = List.of("", "target_", "band_");

  private volatile List<Quantity> quantities = List.of();

  private final double[][] ring = new double[KEPT][];
  private long added;

  /** Call it every two seconds on the bench's clock. */
  public synchronized void add(double timeS, Observation seen, Target target) {
    quantities = seen.state().values().quantities();
    Map<String, Double> bands = BenchSnapshots.bands(target, seen.bench());
    double[] row = new double[column(quantities.size())];
    row[0] = timeS;
    row[HELD] = seen.holds().size();
    row[SETPOINT] = seen.drive().running() ? seen.drive().setpointC() : Double.NaN;
    for (int i = 0; i < quantities.size(); i++) {
      Quantity quantity = quantities.get(i);
      row[column(i)] = seen.state().value(quantity);
      row[column(i) + 1] = target.value(quantity);
      row[column(i) + 2] = bands.getOrDefault(quantity.key(), Double.NaN);
    }
    ring[(int) (added++ % KEPT)] = row;
  }

  /** Of each stretch, the point furthest from the one before: thinning hides no spike or gap. */
  public List<RecentData.Point> after(double afterS, int most) {
    List<double[]> rows = rows(afterS);
    int stretches = Math.min(rows.size(), Math.max(1, most));
    List<RecentData.Point> points = new ArrayList<>(stretches);
    double[] before = rows.isEmpty() ? new double[0] : rows.get(0);
    for (int i = 0; i < stretches; i++) {
      int end = (int) ((i + 1L) * rows.size() / stretches);
      double[] chosen = rows.get(end - 1);
      for (int j = (int) ((long) i * rows.size() / stretches); j < end; j++) {
        chosen = apart(rows.get(j), before) > apart(chosen, before) ? rows.get(j) : chosen;
      }
      before = chosen;
      points.add(point(chosen));
    }
    return points;
  }

  private synchronized List<double[]> rows(double afterS) {
    long first = added;
    while (first > Math.max(0, added - KEPT) && ring[(int) ((first - 1) % KEPT)][0] > afterS) {
      first--;
    }
    List<double[]> rows = new ArrayList<>();
    for (long i = first; i < added; i++) {
      rows.add(ring[(int) (i % KEPT)]);
    }
    return rows;
  }

  private static int column(int quantity) {
    return FIRST + PREFIXES.size() * quantity;
  }

  private double apart(double[] one, double[] other) {
    double most = Math.abs(one[HELD] - other[HELD]);
    for (int i = 0; i < quantities.size(); i++) {
      double a = one[column(i)];
      double b = other[column(i)];
      double share = TELLING_SHARE * Math.max(Math.abs(a), Math.abs(b));
      most = Math.max(most, apart(a, b, TELLING.getOrDefault(quantities.get(i), share)));
    }
    return most;
  }

  private static double apart(double one, double other, double telling) {
    if (Double.isNaN(one) != Double.isNaN(other)) {
      return Double.POSITIVE_INFINITY;
    }
    return Math.abs(one - other) > 0 ? Math.abs(one - other) / telling : 0;
  }

  private RecentData.Point point(double[] row) {
    Map<String, @Nullable Double> values = new LinkedHashMap<>();
    values.put(Quantity.SETPOINT.key(), JsonNumbers.of(row[SETPOINT]));
    for (int i = 0; i < quantities.size(); i++) {
      for (int j = 0; j < PREFIXES.size(); j++) {
        values.put(PREFIXES.get(j) + quantities.get(i).key(), JsonNumbers.of(row[column(i) + j]));
      }
    }
    return new RecentData.Point(row[0], row[HELD] > 0, values);
  }
}
