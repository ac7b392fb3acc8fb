package dev.labgate.internal.llm;

import dev.labgate.interlock.Alarm;
import dev.labgate.interlock.Hold;
import dev.labgate.internal.agent.ActionResult;
import dev.labgate.internal.agent.Observation;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Notices what a plan did not foresee: a veto, a hold, an alarm, or a target that was lost. */
final class PlanTrouble {
  /** One cause often shows in several ways, and each question is paid for. */
  private static final double LEAST_GAP_S = 60;

  private static final int MOST_TOLD = 5;

  private final Set<String> vetoRules = new HashSet<>();
  private final Set<String> news = new LinkedHashSet<>();
  private Set<String> alarms = Set.of();
  private List<Hold> holds = List.of();
  private double toldAtS = Double.NEGATIVE_INFINITY;
  private boolean lostBefore;

  /** What to tell the model now; empty if it need not be asked. Call it in each decision. */
  List<String> see(Observation seen, boolean targetLost) {
    for (ActionResult result : seen.last()) {
      // The controller mends most vetoes by itself, so each rule is news only once.
      if (result.result() == ActionResult.Result.VETOED
          && !result.rule().equals(Hold.VETO)
          && vetoRules.add(result.rule())) {
        news.add("the interlock vetoed an action: " + result.reason());
      }
    }
    if (seen.holds().isEmpty()) {
      holds.forEach(hold -> news.add("a hold has ended: " + hold.reason()));
    }
    holds = seen.holds();
    Set<String> active = new HashSet<>();
    for (Alarm alarm : seen.alarms()) {
      String key = alarm.rule() + " " + alarm.source();
      if (alarm.active() && active.add(key) && !alarms.contains(key)) {
        news.add("alarm: " + alarm.message());
      }
    }
    alarms = active;
    if (targetLost && !lostBefore) {
      news.add("the vessel had reached its target, and has left it");
    }
    lostBefore = targetLost;

    if (news.isEmpty() || !holds.isEmpty() || seen.timeS() - toldAtS < LEAST_GAP_S) {
      return List.of();
    }
    toldAtS = seen.timeS();
    List<String> told = news.stream().limit(MOST_TOLD).toList();
    news.clear();
    return told;
  }
}
