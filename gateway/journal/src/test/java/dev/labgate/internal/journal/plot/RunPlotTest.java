package dev.labgate.internal.journal.plot;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.labgate.api.Clock;
import dev.labgate.api.Quantity;
import dev.labgate.internal.files.Json;
import dev.labgate.internal.journal.EventKinds;
import dev.labgate.internal.journal.Journal;
import dev.labgate.internal.journal.RunSummary;
import dev.labgate.internal.journal.RunWriter;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunPlotTest {
  private static final List<Quantity> QUANTITIES = List.of(Quantity.TEMPERATURE, Quantity.PH);
  private static final int STEPS = 21_000;

  @TempDir Path dir;

  private void sql(String line) throws SQLException {
    try (Connection database =
            DriverManager.getConnection("jdbc:sqlite:" + dir.resolve(Journal.FILE));
        Statement statement = database.createStatement()) {
      assertThat(statement.executeUpdate(line)).isPositive();
    }
  }

  private static void decide(RunWriter writer, int from, int to) {
    Random random = new Random(from);
    for (int i = from; i < to; i++) {
      ObjectNode body = Json.object().put("step", i);
      body.putObject("seen")
          .put("temperature_c", i == 777 ? 61 : 37 + random.nextDouble())
          .put("ph", i == 15_001 ? null : Double.valueOf(i == 9_999 ? 3 : 7 + random.nextDouble()));
      if (i == 0) {
        body.putObject("checkpoint").putObject("ph").put("target", 7.5).put("within", 0.1);
      }
      writer.append(Clock.toNanos(i), EventKinds.DECISION, body);
    }
  }

  private static List<?> shown(RunPlot plot) {
    return List.of(
        plot.steps(), plot.points(RunPlot.MOST_POINTS, Json.object(), Json.object()), plot.marks());
  }

  @Test
  void aLongRunKeepsALoneSpikeDipAndGapWhetherItsPlotIsStoredOrMadeAgain() throws SQLException {
    ObjectNode hold = Json.object().put("source", "probe").put("rule", "stale");
    try (Journal journal = Journal.open(dir)) {
      try (RunWriter writer =
          journal.begin("a", Json.object(), RunWriter.Pace.SIMULATED, () -> 0)) {
        writer.keep(new RunPlot(QUANTITIES));
        decide(writer, 0, 100);
        writer.append(Clock.toNanos(99), EventKinds.HOLD, hold);
        writer.append(Clock.toNanos(99.5), EventKinds.HOLD_ENDED, hold);
        decide(writer, 100, STEPS - 500);
        writer.append(Clock.toNanos(STEPS - 500), EventKinds.END, Json.object());
        writer.append(Clock.toNanos(STEPS - 500), EventKinds.HOLD, hold);
        decide(writer, STEPS - 500, STEPS);
      }
      RunSummary run = journal.summary("a");
      assertThat(journal.digest("a").orElseThrow().seq()).isEqualTo(run.events() - 501);
      RunPlot plot = RunPlot.of(journal, run, QUANTITIES);

      List<ObjectNode> points = plot.points(100, Json.object(), Json.object());
      assertThat(points)
          .hasSizeBetween(40, 100)
          .allMatch(point -> point.path("band_ph").asDouble() == 0.1);
      assertThat(points.stream().map(point -> point.path("step").asInt()).toList())
          .isSorted()
          .contains(0, 777, 9_999, 15_001, STEPS - 1);
      assertThat(plot.marks()).extracting(RunPlot.Mark::untilS).containsExactly(99.5, null);

      sql("UPDATE digests SET data = substr(data, 1, 5000)");
      assertThat(shown(RunPlot.of(journal, run, QUANTITIES))).isEqualTo(shown(plot));
      // That reader stored it again, so the next needs none of these.
      sql("DELETE FROM events WHERE kind = ''");
      assertThat(shown(RunPlot.of(journal, run, QUANTITIES))).isEqualTo(shown(plot));
    }
  }
}
