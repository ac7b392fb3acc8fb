package dev.labgate.internal.journal.plot;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Thins the rows of a plot. Each stretch of time keeps its first row, and for each quantity its
 * lowest, its highest and a gap, so no excursion or outage is lost.
 */
final class PlotThinning {
  private PlotThinning() {}

  /**
   * At most {@code most} of the rows, with the last.
   *
   * @param rows in order of their first column, the time. A gap is NaN
   * @param columns those of the quantities
   */
  static List<double[]> thinned(List<double[]> rows, int[] columns, int most) {
    if (rows.size() <= most) {
      return rows;
    }
    int stretches = Math.max(1, (most - 1) / (1 + 3 * columns.length));
    double start = rows.get(0)[0];
    double span = rows.get(rows.size() - 1)[0] - start;
    BitSet kept = new BitSet();
    kept.set(rows.size() - 1);
    int from = 0;
    for (int stretch = 1; stretch <= stretches && from < rows.size(); stretch++) {
      int to = from;
      while (to < rows.size()
          && (stretch == stretches || rows.get(to)[0] <= start + span * stretch / stretches)) {
        to++;
      }
      kept.set(from);
      for (int column : columns) {
        keep(rows, column, from, to, kept);
      }
      from = to;
    }
    return kept.stream().mapToObj(rows::get).collect(Collectors.toCollection(ArrayList::new));
  }

  private static void keep(List<double[]> rows, int column, int from, int to, BitSet kept) {
    int lowest = -1;
    int highest = -1;
    int gap = -1;
    for (int i = from; i < to; i++) {
      double value = rows.get(i)[column];
      if (Double.isNaN(value)) {
        gap = gap < 0 ? i : gap;
      } else {
        lowest = lowest < 0 || value < rows.get(lowest)[column] ? i : lowest;
        highest = highest < 0 || value > rows.get(highest)[column] ? i : highest;
      }
    }
    IntStream.of(lowest, highest, gap).filter(i -> i >= 0).forEach(kept::set);
  }
}
