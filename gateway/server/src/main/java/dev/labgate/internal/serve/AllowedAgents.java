package dev.labgate.internal.serve;

import dev.labgate.api.bench.Bench;
import dev.labgate.api.bench.Device;
import dev.labgate.internal.agent.Agents;
import dev.labgate.internal.agent.Briefing;
import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.files.BuiltInFiles;
import dev.labgate.internal.files.Names;
import dev.labgate.internal.recipe.RecipeFile;
import dev.labgate.internal.run.RunRequest;
import dev.labgate.internal.run.Targets;
import dev.labgate.internal.service.RunChoices;
import dev.labgate.internal.service.StartRequest;
import dev.labgate.internal.sim.FaultKind;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a request over the network may start: what is built in, and the programs and files that the
 * gateway was started with. A name is only ever looked up here, and never opened as it came.
 */
public final class AllowedAgents {
  static final List<String> BUILT_IN = List.of("model", "rule", "idle");
  private static final String LLM = "llm";

  /** By the name that is shown, which holds no secret. */
  private final Map<String, String> agents = new LinkedHashMap<>();

  private final Map<String, Map<String, String>> recipes = new LinkedHashMap<>();
  private final List<String> prompts = new ArrayList<>();
  private final RunChoices menu;

  /** Refuses a listed agent or recipe that could not run on this bench. */
  public AllowedAgents(
      Bench bench,
      boolean simulated,
      List<String> listedAgents,
      List<String> listedRecipes,
      UnaryOperator<String> shown) {
    for (String name : listedAgents) {
      BadInput.whenRefused(() -> Agents.named(name)).close();
      agents.put(shown.apply(name), name);
    }
    Stream.concat(Stream.of(Agents.defaultFor(bench)), BUILT_IN.stream())
        .filter(name -> !name.equals("model") || Agents.defaultFor(bench).equals(name))
        .forEach(name -> agents.putIfAbsent(name, name));
    if (System.getenv("LABGATE_LLM_URL") != null) {
      agents.putIfAbsent(LLM, LLM);
      prompts.addAll(BuiltInFiles.names("prompts"));
    }
    listedRecipes.forEach(name -> offerRecipe(name, bench));
    for (String name : BuiltInFiles.names("recipes")) {
      try {
        offerRecipe(name, bench);
      } catch (BadInput unfit) {
        // It needs another bench.
      }
    }
    menu =
        new RunChoices(
            List.copyOf(agents.keySet()),
            List.copyOf(recipes.keySet()),
            prompts,
            Targets.demonstration(bench).toString(),
            simulated && Briefing.physical(bench) ? faults(bench) : List.of(),
            recipes);
  }

  RunChoices menu() {
    return menu;
  }

  RunRequest request(StartRequest order) {
    RunRequest request = new RunRequest();
    request.targetText = order.target();
    request.goal = order.goal();
    request.maxTime = order.maxTime();
    request.labels = order.labels();
    request.recipe.choose(
        order.recipe() == null ? null : pick("recipe", order.recipe(), menu.recipes()),
        order.settings());
    if (order.recipeText() != null) {
      if (order.recipe() != null) {
        throw new BadInput("give a recipe's name or its text, not both");
      }
      request.recipe.written(order.recipeText(), order.settings());
    }
    request.agent = agent(order);
    if (request.agent == null && !request.recipe.given() && order.goal() == null) {
      request.agent = agents.get(menu.agents().get(0));
    }
    return request;
  }

  /** Null if the order leaves it open. */
  @Nullable String agent(StartRequest order) {
    String name =
        order.agent() == null ? null : agents.get(pick("agent", order.agent(), menu.agents()));
    if (order.prompt() != null) {
      if (name != null && !name.equals(LLM)) {
        throw new BadInput("a prompt goes with the agent llm alone");
      }
      return LLM + ":" + pick("prompt", order.prompt(), prompts);
    }
    // A goal has a prompt of its own.
    return order.goal() != null && LLM.equals(name) ? null : name;
  }

  /** The agent that a journal names. No program is started on a journal's word alone. */
  String recorded(String name) {
    return prompts.stream().anyMatch(prompt -> name.equals(LLM + ":" + prompt))
        ? name
        : agents.getOrDefault(pick("agent", name, menu.agents()), name);
  }

  private void offerRecipe(String name, Bench bench) {
    recipes.put(name, RecipeFile.load(name, List.of()).checkedFor(bench).parameters());
  }

  private static String pick(String what, String typed, List<String> offered) {
    return offered.contains(typed)
        ? typed
        : Names.match(typed, offered)
            .orElseThrow(
                () ->
                    new BadInput(
                        "this gateway does not offer the "
                            + what
                            + " "
                            + Names.quote(typed)
                            + "; it has "
                            + (offered.isEmpty() ? "none" : String.join(", ", offered))
                            + ". Whoever starts 'labgate serve' adds others with --agent and --recipe"));
  }

  private static List<RunChoices.Fault> faults(Bench bench) {
    return Stream.of(FaultKind.values())
        .map(
            kind ->
                new RunChoices.Fault(
                    kind.key(),
                    kind.help(),
                    kind.devices(bench).stream().map(Device::name).toList()))
        .filter(fault -> !fault.devices().isEmpty())
        .toList();
  }
}
