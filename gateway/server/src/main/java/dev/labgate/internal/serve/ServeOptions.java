package dev.labgate.internal.serve;

import dev.labgate.api.bench.Bench;
import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.files.Names;
import dev.labgate.internal.files.Stage;
import dev.labgate.internal.recipe.RecipeFile;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What {@code serve} was started with, for all of its benches.
 *
 * @param speed simulated seconds to a real one
 * @param recipes each is offered on the benches that it suits
 * @param changeovers each a recipe, as {@code BENCH=RECIPE} where there are several benches
 * @param forOneProgram whether it is a simulator that ends with the program which started it
 */
public record ServeOptions(
    Stage stage,
    long seed,
    double speed,
    List<String> agents,
    List<String> recipes,
    List<String> changeovers,
    boolean forOneProgram) {

  /** One that suits no bench is kept, so that it is refused with its reason. */
  List<String> recipesFor(Bench bench, List<Bench> all) {
    return recipes.stream()
        .filter(
            recipe -> suits(recipe, bench) || all.stream().noneMatch(other -> suits(recipe, other)))
        .toList();
  }

  @Nullable String changeoverFor(Bench bench, List<Bench> all) {
    if (!changeovers.isEmpty() && stage == Stage.SIMULATION) {
      throw new BadInput(
          "--changeover is for a real bench; a simulation gives each run a fresh vessel");
    }
    Map<String, String> byBench = new HashMap<>();
    for (String text : changeovers) {
      String[] parts = text.split("=", 2);
      if (parts.length == 1 && all.size() > 1) {
        throw new BadInput("with several benches, --changeover takes BENCH=RECIPE");
      }
      String name =
          parts.length == 1
              ? bench.name()
              : Names.choose("bench", parts[0], all.stream().map(Bench::name).toList());
      if (byBench.put(name, parts[parts.length - 1]) != null) {
        throw new BadInput("the bench " + Names.quote(name) + " can have only one --changeover");
      }
    }
    return byBench.get(bench.name());
  }

  private static boolean suits(String recipe, Bench bench) {
    try {
      var unused = RecipeFile.load(recipe, List.of()).checkedFor(bench);
      return true;
    } catch (BadInput unfit) {
      return false;
    }
  }
}
