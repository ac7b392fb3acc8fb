package dev.labgate.internal.llm;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.labgate.internal.agent.Action;
import dev.labgate.internal.agent.Agent;
import dev.labgate.internal.agent.Decision;
import dev.labgate.internal.agent.Goal;
import dev.labgate.internal.agent.LlmExchange.Leg;
import dev.labgate.internal.agent.Observation;
import dev.labgate.internal.agent.Target;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A plan being carried out by the {@code model} agent, once a person has agreed if one must. */
final class PlanProgress {
  static final String APPROVED = "approved";

  private static final double LOST_AFTER_S = 60;

  private final List<Leg> legs;
  private final Agent controller;
  private final @Nullable Goal goal;
  private boolean approved;
  private int leg;
  private double heldS;
  private double metAtS = Double.NaN;

  /** When this part's target was last met, if it ever was. */
  private double lastMetS = Double.NaN;

  PlanProgress(List<Leg> legs, Agent controller, @Nullable Goal goal) {
    this.legs = legs;
    this.controller = controller;
    this.goal = goal;
  }

  Decision decide(Observation seen) {
    String consent = "";
    if (!approved && goal != null && goal.reviewer() != null) {
      Goal.Answer answer = goal.reviewer().on(toString());
      if (answer == null) {
        return Decision.of("the plan waits for a person's answer", List.of(Action.Word.WAIT));
      } else if (!answer.yes()) {
        return Decision.failed(answer.operator() + " answered no to the plan");
      }
      consent = "approved by " + answer.operator() + "; ";
    }
    approved = true;
    if (held(seen)) {
      if (leg < legs.size() - 1) {
        leg++;
        heldS = 0;
        metAtS = Double.NaN;
        lastMetS = Double.NaN;
      } else if (goal != null) {
        return Decision.done("the plan was carried out: " + this);
      }
    }
    Decision step = controller.decide(seen.with(seen.state(), target(seen)));
    String place = "part " + (leg + 1) + " of " + legs.size() + ", " + legs.get(leg);
    return Decision.of(consent + place, step.actions());
  }

  boolean begun() {
    return approved;
  }

  List<Leg> whole() {
    return legs;
  }

  /** From the part under way. */
  List<Leg> rest() {
    return legs.subList(leg, legs.size());
  }

  double heldS() {
    return heldS;
  }

  boolean hasLostTarget(Observation seen) {
    return seen.timeS() - lastMetS > LOST_AFTER_S;
  }

  /** Goes on with another plan, and keeps the time held if that begins with the same target. */
  PlanProgress revised(List<Leg> plan) {
    PlanProgress next =
        new PlanProgress(
            Stream.concat(legs.subList(0, leg).stream(), plan.stream()).toList(), controller, goal);
    next.leg = leg;
    next.approved = true;
    next.heldS = plan.get(0).target().equals(legs.get(leg).target()) ? heldS : 0;
    return next;
  }

  void save(ObjectNode checkpoint) {
    ArrayNode plan = checkpoint.putArray("plan");
    legs.forEach(each -> plan.add(each.json()));
    checkpoint.put(APPROVED, approved).put("part", leg).put("held_s", heldS);
  }

  static PlanProgress restored(JsonNode checkpoint, Agent controller, @Nullable Goal goal) {
    PlanProgress course =
        new PlanProgress(PlanReader.read(checkpoint.path("plan"), key -> true), controller, goal);
    course.approved = checkpoint.path(APPROVED).asBoolean();
    course.leg = checkpoint.path("part").asInt();
    course.heldS = checkpoint.path("held_s").asDouble();
    if (course.leg < 0 || course.leg >= course.legs.size()) {
      throw new IllegalArgumentException("the checkpoint is damaged: it is outside its plan");
    }
    return course;
  }

  @Override
  public String toString() {
    return describe(legs);
  }

  static String describe(List<Leg> legs) {
    return legs.stream().map(Leg::toString).collect(Collectors.joining("; then "));
  }

  /** Time in the band adds up, so that one upset does not double a night's incubation. */
  private boolean held(Observation seen) {
    boolean met = target(seen).metIn(seen);
    if (met && !Double.isNaN(metAtS)) {
      heldS += seen.timeS() - metAtS;
    }
    lastMetS = met ? seen.timeS() : lastMetS;
    metAtS = met ? seen.timeS() : Double.NaN;
    return met && heldS >= legs.get(leg).holdS();
  }

  /** Each part has the run's bands. */
  private Target target(Observation seen) {
    return legs.get(leg).target().within(seen.target().bands());
  }
}
