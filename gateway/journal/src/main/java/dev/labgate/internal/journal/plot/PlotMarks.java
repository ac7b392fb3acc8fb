package dev.labgate.internal.journal.plot;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.labgate.internal.files.Json;
import dev.labgate.internal.journal.Entry;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Every mark of one kind until there are too many, then every second, and so on. */
final class PlotMarks {
  private static final int MOST = 500;

  private final List<RunPlot.Mark> kept = new ArrayList<>();
  private long stride = 1;
  private long count;

  List<RunPlot.Mark> kept() {
    return kept;
  }

  void add(RunPlot.Mark mark) {
    if (count++ % stride == 0) {
      kept.add(mark);
    }
    if (kept.size() > MOST) {
      List<RunPlot.Mark> all = List.copyOf(kept);
      kept.clear();
      IntStream.iterate(0, i -> i < all.size(), i -> i + 2).forEach(i -> kept.add(all.get(i)));
      stride *= 2;
    }
  }

  /** Ends those that still last, and whose event fits. */
  void end(double timeS, Predicate<Entry> fits) {
    kept.replaceAll(
        mark ->
            mark.untilS() == null && fits.test(mark.event())
                ? new RunPlot.Mark(mark.event(), mark.step(), timeS)
                : mark);
  }

  ObjectNode json() {
    ObjectNode json = Json.object().put("stride", stride).put("count", count);
    ArrayNode marks = json.putArray("kept");
    for (RunPlot.Mark mark : kept) {
      Entry event = mark.event();
      marks
          .addArray()
          .add(event.seq())
          .add(event.nanos())
          .add(event.body())
          .add(mark.step())
          .add(mark.untilS());
    }
    return json;
  }

  static PlotMarks read(String kind, JsonNode json) {
    PlotMarks marks = new PlotMarks();
    marks.stride = json.path("stride").asLong();
    marks.count = json.path("count").asLong();
    for (JsonNode mark : json.path("kept")) {
      marks.kept.add(
          new RunPlot.Mark(
              new Entry(mark.path(0).asLong(), mark.path(1).asLong(), kind, mark.path(2)),
              mark.path(3).asInt(),
              mark.path(4).isNumber() ? Double.valueOf(mark.path(4).asDouble()) : null));
    }
    return marks;
  }
}
