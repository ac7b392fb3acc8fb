package dev.labgate.internal.diagnosis;

import dev.labgate.internal.agent.Action;
import dev.labgate.internal.agent.Action.Word;
import dev.labgate.internal.agent.Agent;
import dev.labgate.internal.agent.Decision;
import dev.labgate.internal.agent.DecisionReader;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** The built-in agents with a programmer's mistakes in them. */
final class AgentBugs {
  /** What becomes of each decision once the bug has begun. */
  interface Bug extends Function<SplittableRandom, UnaryOperator<Decision>> {}

  static final Bug SWAPS_REAGENTS =
      random ->
          each(
              action ->
                  action instanceof Action.Dose dose
                      ? new Action.Dose(dose.reagent().equals("acid") ? "base" : "acid", dose.ml())
                      : action == Word.ADD_ACID
                          ? Word.ADD_BASE
                          : action == Word.ADD_BASE ? Word.ADD_ACID : action);
  static final Bug WRONG_UNIT =
      random -> {
        boolean kelvin = random.nextBoolean();
        return each(
            action ->
                action instanceof Action.SetTemperature set
                    ? new Action.SetTemperature(
                        kelvin ? set.celsius() + 273.15 : set.celsius() * 1.8 + 32)
                    : action);
      };
  static final Bug FORGETS =
      random -> {
        String part =
            List.of("Temperature|HEAT|COOL", "Dose|ADD", "Stir|STIR", "Valve|VALVE", "ALARM")
                .get(random.nextInt(5));
        Pattern forgotten = Pattern.compile(part);
        return each(action -> forgotten.matcher(action.toString()).find() ? Word.WAIT : action);
      };
  static final Bug STALLS = random -> decision -> Decision.WAIT;

  private AgentBugs() {}

  static List<Cause> all() {
    return List.of(
        cause("swaps the reagents", SWAPS_REAGENTS),
        cause("wrong unit", WRONG_UNIT),
        cause("forgets one control", FORGETS),
        cause("stalls", STALLS),
        cause(
            "overdoses",
            random -> {
              double gain = random.nextDouble(3, 12);
              return each(
                  action ->
                      action instanceof Action.Dose dose
                          ? new Action.Dose(dose.reagent(), dose.ml() * gain)
                          : action == Word.ADD_ACID || action == Word.ADD_BASE
                              ? new Action.Dose(action == Word.ADD_ACID ? "acid" : "base", gain)
                              : action);
            }),
        cause(
            "setpoint off by a constant",
            random -> {
              double offC = random.nextDouble(-10, 10);
              return each(
                  action ->
                      action instanceof Action.SetTemperature set
                          ? new Action.SetTemperature(set.celsius() + offC)
                          : action);
            }),
        cause(
            "acts at random",
            random -> {
              double share = random.nextDouble(0.1, 1);
              List<Word> words = List.of(Word.values());
              return decision ->
                  random.nextDouble() < share
                      ? Decision.of("", List.of(words.get(random.nextInt(words.size()))))
                      : decision;
            }),
        cause(
            "acts seldom",
            random -> {
              double share = random.nextDouble(0.01, 0.2);
              return decision -> random.nextDouble() < share ? decision : Decision.WAIT;
            }),
        cause(
            "throws",
            random ->
                decision -> {
                  throw new IllegalStateException("index 3 of 3");
                }),
        cause(
            "prints bad JSON",
            random -> {
              double share = random.nextDouble(0.5, 1.2);
              return decision ->
                  random.nextDouble() < share
                      ? DecisionReader.read("{'actions': ['wait']}")
                      : decision;
            }));
  }

  static void plant(Trial trial, Bug bug) {
    Agent sound = trial.agent;
    UnaryOperator<Decision> wrong = bug.apply(trial.random);
    trial.agent = seen -> trial.begun() ? wrong.apply(sound.decide(seen)) : sound.decide(seen);
  }

  private static Cause cause(String name, Bug bug) {
    return new Cause(
        Layer.AGENT,
        name,
        trial -> {
          trial.byModel = false;
          plant(trial, bug);
        });
  }

  private static UnaryOperator<Decision> each(UnaryOperator<Action> change) {
    return decision ->
        Decision.of(decision.reason(), decision.actions().stream().map(change).toList());
  }
}
