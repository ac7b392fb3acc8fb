package dev.labgate.interlock.internal.assess;

import dev.labgate.api.Quantity;
import dev.labgate.api.bench.Bench;
import dev.labgate.api.bench.Limits;
import dev.labgate.interlock.Assessment;
import dev.labgate.interlock.internal.devices.BenchState;
import dev.labgate.interlock.internal.rules.RuleSet;
import java.util.Map;

/** Goes through a bench's devices, and the ways in which each can fail. */
public final class Assessor {
  private Assessor() {}

  public static Map<Quantity, Limits> attainable(Bench file) {
    return RuleSet.FULL.physical(file) ? AttainableRange.of(new BenchState(file, true)) : Map.of();
  }

  public static Assessment assess(Bench file) {
    BenchState bench = new BenchState(file, true);
    HazardList found = new HazardList();
    if (!RuleSet.FULL.physical(file)) {
      found
          .of("rules", "safety.rules")
          .open(bench.gauges, 1, "only the envelope's limits are kept", "remove safety.rules");
      return new Assessment(found.list(), Map.of());
    }
    new ProcessHazards(bench, found).add();
    new HeatHazards(bench, found).add();
    new DosingHazards(bench, found).add();
    new DeviceHazards(bench, found).add();
    return new Assessment(found.list(), WorkingRange.of(bench));
  }
}
