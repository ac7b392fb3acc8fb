package dev.labgate.internal.run;

import static org.assertj.core.api.Assertions.assertThatCode;

import dev.labgate.api.bench.Bench;
import dev.labgate.internal.files.BenchFile;
import dev.labgate.internal.files.BuiltInFiles;
import dev.labgate.internal.recipe.RecipeFile;
import java.util.List;
import org.junit.jupiter.api.Test;

class TargetsTest {
  @Test
  void everyBuiltInRecipeIsWithinReachOfItsBench() {
    for (String name : BuiltInFiles.names("recipes")) {
      RecipeFile file = RecipeFile.load(name, List.of());
      Bench bench = BenchFile.load(file.bench().orElse(BenchFile.REFERENCE)).bench();
      assertThatCode(() -> Targets.requireAttainable(file.checkedFor(bench).targets(), bench))
          .as(name)
          .doesNotThrowAnyException();
    }
  }
}
