package dev.labgate.internal.agent;

import dev.labgate.interlock.Alarm;
import java.util.List;
import java.util.Map;

/**
 * All that an agent is told before a decision.
 *
 * @param step 0 at the start of each task
 * @param timeS since the first decision
 * @param last what became of the last decision's actions, after the late outcomes of earlier ones
 * @param dosedMl by pump, what counts as delivered in this run
 */
public record Observation(
    int step,
    double timeS,
    State state,
    Target target,
    Briefing bench,
    List<Receipt> last,
    List<Alarm> alarms,
    Drive drive,
    List<SensorValue> sensors,
    Map<String, Double> dosedMl) {}
