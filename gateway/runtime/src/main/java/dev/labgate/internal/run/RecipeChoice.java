package dev.labgate.internal.run;

import dev.labgate.api.bench.Bench;
import dev.labgate.api.bench.Setting;
import dev.labgate.internal.agent.Briefing;
import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.files.MissingKey;
import dev.labgate.internal.journal.format.RecordedTask;
import dev.labgate.internal.recipe.Recipe;
import dev.labgate.internal.recipe.RecipeFile;
import dev.labgate.internal.report.RunFolder;
import dev.labgate.internal.report.Text;
import dev.labgate.internal.terminal.Terminal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The recipe that a run was asked for, if any, and the folder for its report. */
public final class RecipeChoice {
  private @Nullable String path;

  List<String> settings = new ArrayList<>();

  public boolean rehearse;

  public @Nullable Path reportDir;

  private @Nullable RecipeFile file;

  /** Refuses options that do not go together, and reads the recipe. */
  void check(boolean simulated, boolean targetOrAgent) {
    if (path == null) {
      if (rehearse || !settings.isEmpty()) {
        throw new BadInput((rehearse ? "--rehearse" : "--set") + " needs --recipe");
      }
    } else if (targetOrAgent) {
      throw new BadInput(
          "a recipe is its own agent and sets its own targets, so --recipe goes with neither --agent nor --target");
    } else if (rehearse && !simulated) {
      throw new BadInput("--rehearse is for the simulation stage alone");
    } else if (file == null) {
      file = RecipeFile.load(path, settings);
    }
  }

  public boolean given() {
    return path != null;
  }

  public void choose(@Nullable String nameOrPath, List<String> parameters) {
    path = nameOrPath;
    settings = parameters;
  }

  /** A recipe that came as text, and has no file. */
  public void written(String text, List<String> parameters) {
    restore(new RecordedTask.RecipeText("(sent as text)", text, parameters, false));
  }

  /** Takes the recipe from a journal, whatever has become of its file. */
  void restore(RecordedTask.RecipeText recorded) {
    path = recorded.file();
    settings = recorded.settings();
    rehearse = recorded.rehearsed();
    file = recorded.parse();
  }

  RecordedTask.@Nullable RecipeText text() {
    return file == null
        ? null
        : new RecordedTask.RecipeText(
            file.source().file(), file.source().text(), settings, rehearse);
  }

  /** The bench that the recipe names. */
  public Optional<String> bench() {
    return file == null ? Optional.empty() : file.bench();
  }

  /** The recipe, checked against the bench; null if the run has none. */
  @Nullable RecipeRun recipe(
      Bench bench, Optional<String> benchOption, boolean simulated, Terminal output) {
    if (file == null) {
      return null;
    }
    Recipe recipe = file.checkedFor(bench);
    String options = benchOption.map(text -> " --bench " + Text.shellWord(text)).orElse("");
    return new RecipeRun(
        recipe,
        rehearse
            ? RecipeRun.Mode.REHEARSAL
            : simulated ? RecipeRun.Mode.SIMULATION : RecipeRun.Mode.LIVE,
        bench.number(Setting.PERIOD_S),
        options,
        output);
  }

  @Nullable RunFolder folder(Bench bench, boolean simulated) {
    return reportDir == null
        ? null
        : new RunFolder(
            reportDir,
            Briefing.of(bench),
            pump -> MissingKey.statesStrength(bench, pump),
            simulated);
  }
}
