package dev.labgate.internal.recipe;

import com.fasterxml.jackson.databind.JsonNode;
import dev.labgate.api.Quantity;
import dev.labgate.interlock.Hold;
import dev.labgate.internal.agent.Action;
import dev.labgate.internal.agent.ActionResult;
import dev.labgate.internal.agent.Briefing;
import dev.labgate.internal.agent.Decision;
import dev.labgate.internal.agent.Observation;
import dev.labgate.internal.agent.Resumable;
import dev.labgate.internal.agent.Target;
import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.files.Durations;
import dev.labgate.internal.files.Names;
import dev.labgate.internal.inventory.Dosed;
import dev.labgate.internal.report.Band;
import dev.labgate.internal.report.HeldBands;
import dev.labgate.internal.report.Sample;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Carries out a recipe, one decision at a time. Its decisions follow from its observations and from
 * what its {@link OperatorInput} says, and from nothing else.
 *
 * <p>A checkpoint holds all of its place. What the controllers have learned of the vessel is left
 * out, since the vessel may have changed: they learn it again.
 */
public final class RecipeAgent implements Resumable {
  /** A longer silence between two decisions was not watched, and is no time in band. */
  private static final double LONGEST_GAP_PERIODS = 3;

  private static final double LONGEST_EXTENSION_S = 30 * 86_400;

  private final Recipe recipe;
  private final OperatorInput person;
  private RecipeProgress progress = new RecipeProgress();
  private StepCursor cursor;
  private HeldValues holds = new HeldValues();
  private double lastS = Double.NaN;

  /** After a restore, a dose from before it may still be mixing. */
  private double quietS;

  private String headline = "";

  private OperatorMessage lastSaid = OperatorMessage.NOTHING;

  public RecipeAgent(Recipe recipe, OperatorInput person) {
    this.recipe = recipe;
    this.person = person;
    progress.recipe = recipe.fingerprint();
    cursor = new StepCursor(recipe, progress);
    cursor.start();
  }

  @Override
  public synchronized JsonNode checkpoint() {
    return progress.toJson();
  }

  @Override
  public synchronized void restore(JsonNode checkpoint) {
    RecipeProgress saved = RecipeProgress.fromJson(checkpoint);
    if (!saved.recipe.equals(recipe.fingerprint()) || !new StepCursor(recipe, saved).valid()) {
      throw new IllegalArgumentException(
          "the checkpoint is of another recipe, or of this one with other steps, parameters or pumps");
    }
    for (StepCursor leaf : new StepCursor(recipe, saved).leaves()) {
      if (leaf.work().fate == Dosing.Fate.AWAITED) {
        leaf.work().fate = Dosing.Fate.UNKNOWN;
      }
      leaf.work().markPh = null;
    }
    // The vessel went on while the clock stood.
    saved.tallies.values().forEach(tally -> tally.rates.values().forEach(DosingRate::newStretch));
    progress = saved;
    cursor = new StepCursor(recipe, saved);
    holds = new HeldValues();

    lastS = Double.NaN;
    // A run of format 1 replays with the minute that it was recorded with.
    quietS = saved.format == 1 ? 60 : recipe.bench().mixWaitS();
  }

  /** For a replay: starts in the format of this checkpoint, which the recorded run went on to. */
  public synchronized void startAs(JsonNode checkpoint) {
    progress.format = checkpoint.path("format").asInt(progress.format);
  }

  @Override
  public Decision decide(Observation observation) {
    // Outside the lock, since a person may take a while.
    OperatorMessage said = person.heard(question());
    return decide(observation, said);
  }

  @Override
  public void abort() {
    person.leave();
  }

  /** The step of the latest decision, or the pause. It changes only when that does. */
  public synchronized String headline() {
    return headline;
  }

  /** What its person said for the latest decision. */
  public synchronized OperatorMessage lastSaid() {
    return lastSaid;
  }

  /** A step of the loop as a report has it, with what the recipe held in it. */
  public synchronized Sample sample(Observation seen) {
    return Sample.of(holds.refined(seen), progress.held(), headline);
  }

  /** What the steps so far have it keep in band, and the values that they go by. */
  public synchronized HeldBands held(Observation observation) {
    Observation seen = holds.refined(observation);
    List<Instruction> steps = recipe.steps();
    int last = steps.size() - 1;
    if (steps.get(last).task() instanceof Soak hold
        && (cursor.finished() || progress.path.get(0).index == last)) {
      return new HeldBands(
          seen, progress.owed(seen.state()), hold.leftS(progress.work), hold.statedShare() != null);
    }
    return new HeldBands(seen, progress.owed(seen.state()));
  }

  /**
   * Books what no decision saw: the fate of the last one's actions.
   *
   * @param dosed by pump, at the run's end
   * @param vetoes those of all attempts
   */
  public synchronized void finish(Map<String, Dosed> dosed, int vetoes) {
    book(recipe.bench(), dosed, Math.max(0, vetoes - progress.vetoes()));
  }

  /** Every step at any depth, in the file's order. */
  public synchronized List<StepStanding> steps() {
    Set<String> running = cursor.running().collect(Collectors.toSet());
    List<StepStanding> steps = new ArrayList<>();
    for (Instruction step : recipe.allSteps()) {
      RecipeProgress.Tally tally =
          progress.tallies.getOrDefault(step.label(), new RecipeProgress.Tally());
      String state = running.contains(step.label()) ? "running" : tally.runs > 0 ? "done" : "ahead";
      steps.add(
          new StepStanding(
              step.label(), step.task().describe(), state, tally.runs, Math.rint(tally.seconds)));
    }
    return steps;
  }

  /** What the steps so far have set, and hold. */
  public synchronized Target target() {
    Target target = Target.NONE.withValve(progress.valveOpen);
    if (progress.stirRpm != null) {
      target = target.with(Quantity.STIR, progress.stirRpm);
    }
    for (Map.Entry<String, Double> set : progress.outputs.entrySet()) {
      target = target.with(Quantity.of(set.getKey()), set.getValue());
    }
    for (Map.Entry<Quantity, Band> held : progress.held().entrySet()) {
      target = target.with(held.getKey(), held.getValue().target(), held.getValue().within());
    }
    return target;
  }

  /** What has been done so far. */
  public synchronized RecipeRecord record() {
    return new RecipeRecord(recipe, progress);
  }

  public synchronized boolean paused() {
    return progress.pausedBy != null;
  }

  /** What people did in the latest decision. */
  public synchronized List<Intervention> lastInterventions() {
    return List.copyOf(progress.latest);
  }

  /** What people have added to its time-outs, and for how long holds have stopped them. */
  public synchronized double extraS() {
    return progress.extraS + progress.heldS;
  }

  /**
   * Checks a wish to skip a running step or to extend it, and gives the message for its input.
   *
   * @param step its label; null for the only one at work
   * @param time by how much to extend it; null to skip it
   */
  public synchronized OperatorMessage change(
      @Nullable String step, @Nullable String time, String operator) {
    double byS = time == null ? 0 : Amounts.seconds(time);
    List<StepCursor> leaves = cursor.leaves();
    if (byS > LONGEST_EXTENSION_S) {
      throw new BadInput(
          "a step can be lengthened by at most " + Durations.describe(LONGEST_EXTENSION_S));
    } else if (step == null ? leaves.size() != 1 : cursor.running().noneMatch(step::equals)) {
      throw new BadInput(
          leaves.isEmpty() ? "the recipe is done" : "name a step that is running: " + headlines());
    }
    return new OperatorMessage(
        time == null ? OperatorMessage.Word.SKIP : OperatorMessage.Word.EXTEND,
        operator,
        step == null ? leaves.get(0).step().label() : step,
        byS);
  }

  /** The step whose question is open: of several, the one that has waited longest. */
  private @Nullable StepCursor asking() {
    StepCursor first = null;
    for (StepCursor leaf : cursor.leaves()) {
      if (leaf.step().task().asks().isPresent()
          && !leaf.work().arrived
          && (first == null || leaf.work().question < first.work().question)) {
        first = leaf;
      }
    }
    return progress.pausedBy == null ? first : null;
  }

  private synchronized OperatorInput.@Nullable Question question() {
    StepCursor at = asking();
    if (at == null) {
      return null;
    }
    StepAction task = at.step().task();
    return new OperatorInput.Question(
        at.work().question, task.asks().orElseThrow(), task instanceof ManualStep);
  }

  private synchronized Decision decide(Observation observation, OperatorMessage said) {
    Observation seen = holds.refined(observation);
    lastSaid = said;
    progress.latest.clear();
    if (cursor.finished()) {
      return done();
    }
    boolean first = Double.isNaN(lastS);
    double passedS = first ? 0 : seen.timeS() - lastS;
    lastS = seen.timeS();
    quietS -= passedS;
    bookVetoes(seen);
    book(seen.bench(), seen.dosed(), 0);
    List<StepCursor> leaves = cursor.leaves();
    for (StepCursor leaf : leaves) {
      Dosing.follow(leaf.work(), seen, passedS);
      Dosing.reckon(leaf.work(), seen.dosed(), first);
    }
    Hold hold = holdOn(seen, leaves);
    boolean wasPaused = progress.pausedBy != null;
    if (wasPaused) {
      progress.pausedS += passedS;
    } else if (hold != null) {
      progress.heldS += passedS;
    } else {
      cursor.spend(passedS);
    }
    Instruction step = cursor.step();
    // What holds the pH is booked to a step that keeps the bands, if one is at work.
    progress.decidedIn =
        leaves.stream()
            .map(StepCursor::step)
            .filter(each -> each.task() instanceof Soak)
            .findFirst()
            .orElse(step)
            .label();
    progress.askedFor.clear();
    progress.askedBy.clear();
    StepCursor asked = asking();
    hear(said, asked, seen.timeS());
    if (progress.pausedBy != null) {
      headline = "paused by " + progress.pausedBy + " in " + step.name();
      return act(new StepContext(seen, cursor, said, 0), false, headline);
    }
    headline = headlines();
    boolean watched =
        !wasPaused && hold == null && passedS <= LONGEST_GAP_PERIODS * seen.bench().periodS();
    // A resumed run takes back a decision whose doses were not sent. One that a person had a hand
    // in must stand, so it has no doses.
    boolean byHand =
        said.word() == OperatorMessage.Word.YES
            && asked != null
            && asked.step().task() instanceof ManualStep;
    boolean mayDose = !byHand && progress.latest.isEmpty();
    StepContext turn =
        new StepRunner(seen, said, asked, watched ? passedS : 0, mayDose && hold == null)
            .advance(cursor);
    if (turn.failure != null) {
      return Decision.failed(turn.failure);
    } else if (hold != null && !turn.waitsFor.isEmpty()) {
      turn.standStill("a hold to end: " + hold.reason());
    }
    String progressed = turn.waitsFor.isEmpty() ? " is done" : " waits for " + turn.waitsFor;
    return cursor.finished() ? done() : act(turn, mayDose, "step " + step.label() + progressed);
  }

  /** A hold of something that the recipe is using. All steps wait for it, and so stay in step. */
  private @Nullable Hold holdOn(Observation seen, List<StepCursor> leaves) {
    for (Hold hold : seen.holds()) {
      for (String output : hold.outputs()) {
        if (recipe.keepsUpWith(output, progress)
            || leaves.stream().anyMatch(leaf -> leaf.step().task().dosesFrom(output))) {
          return hold;
        }
      }
    }
    return null;
  }

  private Decision act(StepContext turn, boolean mayDose, String reason) {
    holds.keep(turn, mayDose && quietS <= 0);
    for (Action action : turn.actions) {
      Briefing.Pump pump = action instanceof Action.Dose dose ? turn.seen.bench().pump(dose) : null;
      if (pump != null) {
        progress.askedFor.add(StepAmounts.nameOf(pump));
        stepDosing(action)
            .filter(step -> !step.equals(progress.decidedIn))
            .ifPresent(step -> progress.askedBy.put(StepAmounts.nameOf(pump), step));
      }
    }
    return Decision.of(reason, turn.actions.isEmpty() ? List.of(Action.Word.WAIT) : turn.actions);
  }

  /** The step at work whose own dose this is. */
  private Optional<String> stepDosing(@Nullable Action action) {
    String pump = action instanceof Action.Dose dose ? dose.device() : null;
    return cursor.leaves().stream()
        .filter(leaf -> pump != null && pump.equals(leaf.work().pump))
        .map(leaf -> leaf.step().label())
        .findFirst();
  }

  private Decision done() {
    return Decision.done("the recipe '" + recipe.name() + "' is done");
  }

  private void hear(OperatorMessage said, @Nullable StepCursor asked, double timeS) {
    switch (said.word()) {
      case PAUSE -> progress.pausedBy = said.operator();
      case CONTINUE -> progress.pausedBy = null;
      case YES, NO -> {
        if (asked != null && asked.step().task() instanceof Ask) {
          progress.tally(asked.step().label()).answer =
              Names.fold(said.word().name()) + ", by " + said.operator();
        }
      }
      case SKIP, EXTEND -> {
        // The step may have ended since the person spoke.
        if (cursor.running().anyMatch(said.step()::equals)) {
          carryOut(said, timeS);
        }
      }
      case NOTHING -> {}
    }
  }

  private void carryOut(OperatorMessage change, double timeS) {
    boolean skip = change.word() == OperatorMessage.Word.SKIP;
    if (skip) {
      cursor.skip(change.step());
    } else {
      cursor.extend(change.step(), change.byS());
      progress.extraS += change.byS();
    }
    Intervention.Kind kind = skip ? Intervention.Kind.SKIP : Intervention.Kind.EXTEND;
    progress.note(
        new Intervention(kind, change.step(), timeS, change.operator(), "", 0, change.byS()));
  }

  private void bookVetoes(Observation seen) {
    for (ActionResult receipt : seen.last()) {
      if (receipt.result() == ActionResult.Result.VETOED) {
        progress.tally(stepDosing(receipt.action()).orElseGet(this::decidedIn)).vetoes++;
      }
    }
  }

  /** Books to the step of the latest decision what has come of it. */
  private void book(Briefing bench, Map<String, Dosed> dosed, int vetoes) {
    progress.tally(decidedIn()).vetoes += vetoes;
    StepAmounts.book(progress, decidedIn(), bench, dosed);
  }

  private String decidedIn() {
    if (progress.decidedIn != null) {
      return progress.decidedIn;
    }
    // No decision has been made yet, or the checkpoint is one of 0.1.0.
    List<Instruction> steps = recipe.steps();
    return (cursor.finished() ? steps.get(steps.size() - 1) : cursor.step()).label();
  }

  private String headlines() {
    return cursor.leaves().stream().map(StepCursor::headline).collect(Collectors.joining("; "));
  }
}
