package dev.labgate.internal.recipe;

import dev.labgate.api.bench.Bench;
import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.files.BuiltInFiles;
import dev.labgate.internal.files.Key;
import dev.labgate.internal.files.Names;
import dev.labgate.internal.files.YamlFile;
import dev.labgate.internal.files.YamlNode;
import dev.labgate.internal.report.Text;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A recipe as its file has it, before it has met a bench. Every refusal is a {@link BadInput}. */
public final class RecipeFile {
  private static final int FORMAT = 1;
  private static final int LONGEST_NAME = 80;

  /** The file's keys. */
  public record Entry(
      @Key(doc = "What reports call it") YamlNode name,
      @Key(doc = "A built-in bench, or a file beside this one") Optional<YamlNode> bench,
      @Key(doc = "Values that steps can name, and a run can set", or = "", nullable = true)
          Map<String, YamlNode> parameters,
      @Key(doc = "By parameter, the values over which it qualifies", or = "", most = 100)
          Map<String, ParameterRanges.Range> ranges,
      @Key(doc = "Taken in order", notEmpty = true) List<StepReader.Entry> steps) {}

  private final YamlFile.Source source;
  private final Entry entry;
  private final Parameters parameters;
  private final ParameterRanges ranges;

  private RecipeFile(YamlFile.Source source, List<String> settings) {
    this.source = source;
    YamlNode top = YamlFile.parse(source.file(), source.text());
    entry = top.bindFile(FORMAT, Entry.class);
    parameters = new Parameters(entry.parameters, settings);
    ranges = new ParameterRanges(entry.ranges, parameters.values(), top.require("steps"));
  }

  /** The file at this path or the shipped recipe of this name, with {@code name=value} settings. */
  public static RecipeFile load(String nameOrPath, List<String> settings) {
    // The path of a shipped recipe, as the manual gives it, works from any directory.
    String name = nameOrPath.replaceFirst("^(?:\\./)?config/recipes/([\\w-]+)\\.yaml$", "$1");
    boolean shipped =
        !name.equals(nameOrPath)
            && Files.notExists(Path.of(nameOrPath))
            && BuiltInFiles.text("recipes", name).isPresent();
    return new RecipeFile(YamlFile.source("recipes", shipped ? name : nameOrPath), settings);
  }

  /** A recipe from text that errors will call {@code file}. */
  public static RecipeFile parse(String file, String text, List<String> settings) {
    return new RecipeFile(new YamlFile.Source(file, text), settings);
  }

  public YamlFile.Source source() {
    return source;
  }

  /** The bench that it names, as {@link BenchFile#load} takes it. */
  public Optional<String> bench() {
    return parameters.get(entry.bench, this::locate);
  }

  public Recipe checkedFor(Bench bench) {
    RecipeValidator ahead = new RecipeValidator(bench);
    List<Instruction> steps = new StepReader(parameters, ahead).steps(entry.steps, "");
    return new Recipe(name(), parameters.values(), ranges, steps, ahead.targets, bench);
  }

  /** With the values that its settings give them. */
  public Map<String, String> parameters() {
    return parameters.values();
  }

  public String name() {
    String name = Text.line(entry.name.text()).strip();
    if (name.isEmpty() || name.length() > LONGEST_NAME) {
      throw entry.name.error("expected a name of 1 to " + LONGEST_NAME + " characters");
    }
    return name;
  }

  private String locate(String bench) {
    Path beside;
    try {
      beside = Path.of(source.file()).resolveSibling(bench);
    } catch (InvalidPathException e) {
      throw new BadInput(Names.quote(bench) + " is not a file name: " + e.getReason());
    }
    if (Files.isRegularFile(beside)) {
      return beside.toString();
    }
    if (BuiltInFiles.text("benches", bench).isEmpty()) {
      throw new BadInput(
          "there is no file "
              + Names.quote(beside.toString())
              + ", and no built-in bench of that name. "
              + Names.hint(bench, BuiltInFiles.names("benches")));
    }
    return bench;
  }
}
