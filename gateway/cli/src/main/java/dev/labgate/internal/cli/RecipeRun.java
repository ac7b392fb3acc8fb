package dev.labgate.internal.cli;

import dev.labgate.api.Clock;
import dev.labgate.internal.agent.AgentFactory;
import dev.labgate.internal.recipe.Desk;
import dev.labgate.internal.recipe.Person;
import dev.labgate.internal.recipe.Recipe;
import dev.labgate.internal.recipe.RecipeAgent;
import java.util.Locale;
import java.util.stream.Collectors;

/**
 * A recipe as {@code run} carries it out: its agent, who can speak to it, and what is said of it.
 */
final class RecipeRun implements AgentFactory {
  /** Where it runs, which decides who answers its questions. */
  enum Mode {
    REHEARSAL,
    SIMULATION,
    LIVE
  }

  private final Recipe recipe;
  private final Mode mode;
  private final String benchOptions;
  private final Output output;
  private final Desk desk = new Desk();
  private final RecipeAgent agent;
  private String told = "";

  RecipeRun(Recipe recipe, Mode mode, double periodS, String benchOptions, Output output) {
    this.recipe = recipe;
    this.mode = mode;
    this.benchOptions = benchOptions;
    this.output = output;
    Person person = desk;
    if (mode == Mode.REHEARSAL) {
      person = Person.REHEARSAL;
    } else if (output.isTerminal()) {
      // A simulation would rush through a question's time-out, so there it waits in real time.
      person = new Keyboard(desk, System.in, mode == Mode.LIVE ? 0 : periodS);
    }
    agent = new RecipeAgent(recipe, person);
  }

  @Override
  public RecipeAgent newAgent() {
    return agent;
  }

  double longestS() {
    return recipe.longestS();
  }

  Recipe recipe() {
    return recipe;
  }

  String name() {
    return recipe.name();
  }

  Desk desk() {
    return desk;
  }

  String aim() {
    return (mode == Mode.REHEARSAL ? "Rehearsal of the recipe '" : "Recipe '")
        + recipe.name()
        + "'"
        + recipe.parameters().entrySet().stream()
            .map(set -> ", " + set.getKey() + " = " + set.getValue())
            .collect(Collectors.joining());
  }

  /** Says so when the recipe has come to another step. */
  void tell(long nanos, String headline, boolean asking) {
    if (!headline.equals(told)) {
      told = headline;
      String clock = Wording.clock(Clock.toSeconds(nanos));
      output.say(String.format(Locale.ROOT, "%8s  recipe   %s", clock, headline));
      if (asking) {
        output.say(String.format(Locale.ROOT, "%8s  ANSWER   %s", clock, howToAnswer()));
      }
    }
  }

  private String howToAnswer() {
    String command = "labgate answer yes --operator NAME" + benchOptions;
    if (output.isTerminal()) {
      return "type yes or no, and Enter"
          + (mode == Mode.LIVE ? "; or, from another terminal: " + command : "");
    }
    return mode == Mode.LIVE
        ? "from a terminal: " + command
        : "nobody can answer a simulation that has no terminal; --rehearse takes it as answered";
  }
}
