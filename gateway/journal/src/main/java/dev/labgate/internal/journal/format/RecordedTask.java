package dev.labgate.internal.journal.format;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.labgate.api.bench.Bench;
import dev.labgate.internal.agent.AgentJson;
import dev.labgate.internal.agent.Bands;
import dev.labgate.internal.agent.Target;
import dev.labgate.internal.agent.Values;
import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.files.BenchFile;
import dev.labgate.internal.files.BenchWriter;
import dev.labgate.internal.files.Json;
import dev.labgate.internal.files.PlantFile;
import dev.labgate.internal.files.Sha256;
import dev.labgate.internal.journal.Entry;
import dev.labgate.internal.journal.EventKinds;
import dev.labgate.internal.journal.Journal;
import dev.labgate.internal.journal.RunLabels;
import dev.labgate.internal.journal.RunSummary;
import dev.labgate.internal.recipe.RecipeFile;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that a run was asked to do: enough to repeat it, or to go on with it.
 *
 * @param bench as the interlock had it, without passwords
 * @param benchSource the bench file's full path, or a built-in bench's name
 * @param goal the task in plain words, in place of a target
 * @param rerunOf the run whose task this repeats
 */
public record RecordedTask(
    String stage,
    Bench bench,
    String benchSource,
    String agent,
    Target target,
    @Nullable RecipeText recipe,
    double maxTimeS,
    long seed,
    List<String> faults,
    boolean unprotected,
    @Nullable String goal,
    PlantFile plant,
    RunLabels labels,
    @Nullable String rerunOf) {

  /** A task with no plant file and no labels. */
  public RecordedTask(
      String stage,
      Bench bench,
      String benchSource,
      String agent,
      Target target,
      @Nullable RecipeText recipe,
      double maxTimeS,
      long seed,
      List<String> faults,
      boolean unprotected,
      @Nullable String goal) {
    this(
        stage,
        bench,
        benchSource,
        agent,
        target,
        recipe,
        maxTimeS,
        seed,
        faults,
        unprotected,
        goal,
        PlantFile.NONE,
        RunLabels.NONE,
        null);
  }

  /** A recipe's file as it was read, and the parameters that were set. */
  public record RecipeText(String file, String text, List<String> settings, boolean rehearsed) {
    public RecipeFile parse() {
      return RecipeFile.parse(file, text, settings);
    }
  }

  /** The same for the same bench, whatever its file's comments and layout. */
  public static String hash(Bench bench) {
    return Sha256.of(BenchWriter.toYaml(bench));
  }

  /** The body of a run's first event, which is kept small for listing. */
  public ObjectNode start(String version) {
    ObjectNode json =
        Json.object()
            .put("at", Instant.now().toString())
            .put("version", version)
            .put("stage", stage)
            .put("bench", bench.name())
            .put("bench_sha256", hash(bench))
            .put("agent", agent)
            .put("seed", seed);
    json.set("target", AgentJson.target(target));
    // Every band, asked for or not, since a plan's own targets take them too.
    ObjectNode band = json.putObject("band");
    Values bands = target.bands().values();
    bands.quantities().forEach(each -> band.put(each.key(), ValueJson.orNull(bands.get(each))));
    if (goal != null) {
      json.put("goal", goal);
    }
    json.put("rerun_of", rerunOf).setAll(labels.json());
    if (recipe != null) {
      RecipeFile parsed = recipe.parse();
      json.put("recipe", recipe.file()).put("recipe_name", parsed.name());
      parsed.parameters().forEach(json.putObject("parameters")::put);
    }
    return json;
  }

  /** The body of its second. */
  public ObjectNode configuration() {
    ObjectNode json =
        Json.object()
            .put("bench_yaml", BenchWriter.toYaml(bench))
            .put("bench_source", benchSource)
            .put("max_time_s", maxTimeS)
            .put("no_interlock", unprotected);
    faults.forEach(json.putArray("faults")::add);
    if (plant.given()) {
      json.putObject("plant").put("file", plant.file()).put("text", plant.text());
    }
    if (recipe != null) {
      ObjectNode text =
          json.putObject("recipe")
              .put("file", recipe.file())
              .put("text", recipe.text())
              .put("rehearsed", recipe.rehearsed());
      recipe.settings().forEach(text.putArray("set")::add);
    }
    return json;
  }

  public static RecordedTask read(Journal journal, RunSummary run) {
    if (run.outcome().equals(RunSummary.DAMAGED)) {
      journal.scan(run.id(), kind -> false, entry -> {});
    }
    journal.requireComplete(run.id());
    JsonNode json = configuration(journal, run);
    JsonNode recipe = json.path("recipe");
    BenchFile file = benchFile(journal, run);
    return new RecordedTask(
        run.stage(),
        file.bench(),
        json.path("bench_source").asText(),
        run.agent(),
        target(run.start()),
        recipe.isObject()
            ? new RecipeText(
                recipe.path("file").asText(),
                recipe.path("text").asText(),
                texts(recipe.path("set")),
                recipe.path("rehearsed").asBoolean())
            : null,
        json.path("max_time_s").asDouble(),
        run.start().path("seed").asLong(),
        texts(json.path("faults")),
        json.path("no_interlock").asBoolean(),
        run.start().path("goal").textValue(),
        file.plant(),
        RunLabels.read(run.start()),
        run.start().path("rerun_of").textValue());
  }

  /** The target in a run's first event, with the bands that the run had. */
  public static Target target(JsonNode start) {
    JsonNode band = start.path("band");
    return AgentJson.readTarget(start.path("target"))
        .within(band.isObject() ? new Bands(AgentJson.readValues(band)) : Bands.TASK);
  }

  /** The run's bench and plant, from the journal alone. */
  public static BenchFile benchFile(Journal journal, RunSummary run) {
    JsonNode json = configuration(journal, run);
    BenchFile file =
        BenchFile.parse("the bench of run " + run.id(), json.path("bench_yaml").asText());
    JsonNode plant = json.path("plant");
    return plant.isObject()
        ? file.playedBy(
            PlantFile.parse(plant.path("file").asText(), plant.path("text").asText(), file.bench()))
        : file;
  }

  private static JsonNode configuration(Journal journal, RunSummary run) {
    List<Entry> found = journal.landmarks(run.id(), EventKinds.CONFIGURATION);
    if (found.isEmpty()) {
      journal.requireComplete(run.id());
      throw new BadInput(
          run.id() + " holds no run: it is a note of upkeep, or it was killed before it began");
    }
    return found.get(0).body();
  }

  private static List<String> texts(JsonNode array) {
    return array.valueStream().map(JsonNode::asText).toList();
  }
}
