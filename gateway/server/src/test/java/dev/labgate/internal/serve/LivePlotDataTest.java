package dev.labgate.internal.serve;

import static org.assertj.core.api.Assertions.assertThat;

import dev.labgate.internal.agent.ActuatorState;
import dev.labgate.internal.agent.Briefing;
import dev.labgate.internal.agent.Observation;
import dev.labgate.internal.agent.State;
import dev.labgate.internal.agent.Target;
import dev.labgate.internal.files.BenchFile;
import dev.labgate.internal.service.RecentData;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LivePlotDataTest {
  @Test
  void itKeepsTwelveHoursAndThinningHidesNoSpikeOrGap() {
    LivePlotData chart = new LivePlotData();
    Briefing briefing = Briefing.of(BenchFile.load(BenchFile.REFERENCE).bench());
    ActuatorState drive = new ActuatorState(30, 30, false, 0);
    for (int i = 0; i < 2 * LivePlotData.KEPT; i++) {
      State state = new State(i == 30_001 ? 55 : 25, i == 40_003 ? Double.NaN : 7, 0, null, false);
      chart.add(
          2.0 * i,
          new Observation(
              0, 0, state, Target.NONE, briefing, List.of(), List.of(), drive, List.of(), Map.of()),
          Target.NONE);
    }
    assertThat(chart.after(-1, Integer.MAX_VALUE)).hasSize(LivePlotData.KEPT);
    assertThat(chart.after(4.0 * LivePlotData.KEPT - 7, 100)).hasSize(3);

    List<RecentData.Point> thinned = chart.after(-1, 100);
    assertThat(thinned).hasSize(100).extracting(RecentData.Point::timeS).isSorted();
    assertThat(thinned).extracting(point -> point.values().get("temperature_c")).contains(55.0);
    assertThat(thinned).extracting(point -> point.values().get("ph")).containsNull();
  }
}
