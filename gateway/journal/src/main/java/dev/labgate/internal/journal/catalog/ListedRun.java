package dev.labgate.internal.journal.catalog;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.labgate.internal.agent.Target;
import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.files.Json;
import dev.labgate.internal.files.Names;
import dev.labgate.internal.journal.Journal;
import dev.labgate.internal.journal.RecordedResult;
import dev.labgate.internal.journal.RunLabels;
import dev.labgate.internal.journal.RunSummary;
import dev.labgate.internal.journal.format.RecordedTask;
import dev.labgate.internal.journal.recording.RecordedDoses;
import dev.labgate.internal.recipe.ParameterValue;
import dev.labgate.internal.recipe.RecipeFile;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A run as a list has it: what it was for, and what came of it. It never changes once made. */
public final class ListedRun {
  private final ObjectNode json = Json.object();
  private final List<RecordedResult> recorded;
  private final Map<String, Optional<ParameterValue>> amounts = new HashMap<>();
  private final String words;

  public ListedRun(Journal journal, RunSummary run) {
    json.put("run_id", run.id()).put("outcome", run.outcome());
    if (run.start() instanceof ObjectNode start) {
      json.setAll(start);
    }
    json.put("fallback", run.fallback().isEmpty() ? null : run.fallback());
    json.put("attempts", run.attempts()).put("events", run.events());
    json.put("task", task(run)).put("reason", run.end().path("reason").asText(""));
    Stream.of("steps", "vetoes", "duration_s").forEach(key -> json.set(key, run.end().get(key)));
    json.set("rerun_of", run.start().get("rerun_of"));
    json.setAll(RunLabels.read(run.start()).json());
    recipe(journal, run);
    json.put("name", json.hasNonNull("recipe_name") ? text("recipe_name") : name(run));
    List<RecordedResult> added = List.of();
    json.put("archived", false);
    ObjectNode own = Json.object();
    try {
      json.put("archived", journal.archiveOf(run.id()).isPresent());
      added = journal.results(run.id());
      own = OwnResults.of(run.end(), () -> RecordedDoses.of(journal, run));
    } catch (BadInput damaged) {
      // One run's damage must not take the list with it.
      json.put("outcome", RunSummary.DAMAGED);
    }
    recorded = added;
    json.set("results", RecordedResult.current(recorded).setAll(own));
    words =
        Names.fold(
            String.join(
                "\n",
                id(),
                text("name"),
                text("sample"),
                pairs(json.path("tags")),
                pairs(json.path("parameters")),
                pairs(json.path("results"))));
  }

  /** What a run was to do, and with which agent, in a few words. */
  public static String task(RunSummary run) {
    JsonNode start = run.start();
    if (start.has("goal")) {
      return run.agent() + " " + Names.quote(start.path("goal").asText());
    }
    return start.has("recipe")
        ? start.path("recipe").asText().replaceFirst(".*[/\\\\]", "")
        : start.has("target")
            ? (run.agent() + " " + pairs(start.path("target"))).strip()
            : run.end().path("reason").asText("");
  }

  /** Its recipe's name, or its goal or target. */
  public String name() {
    return text("name");
  }

  /** Such as {@code ph=7.4, stir_rpm=300}. */
  public static String pairs(JsonNode object) {
    return object
        .propertyStream()
        .map(
            pair ->
                pair.getKey()
                    + "="
                    + (pair.getValue().isValueNode()
                        ? pair.getValue().asText()
                        : pair.getValue().toString()))
        .collect(Collectors.joining(", "));
  }

  private static String name(RunSummary run) {
    if (run.start().has("goal")) {
      return run.start().path("goal").asText();
    } else if (!run.start().has("target")) {
      return run.end().path("reason").asText(run.stage());
    }
    Target target = RecordedTask.target(run.start());
    return target.isEmpty() ? "no target" : target.describe();
  }

  /** 0.1.0 had a recipe's name and parameters only in the last event, which a killed run lacks. */
  private void recipe(Journal journal, RunSummary run) {
    JsonNode start = run.start();
    String name = start.path("recipe_name").asText(run.end().at("/recipe/name").textValue());
    JsonNode typed =
        start.has("parameters") ? start.path("parameters") : run.end().at("/recipe/parameters");
    if (name == null && start.has("recipe")) {
      try {
        RecipeFile file = Objects.requireNonNull(RecordedTask.read(journal, run).recipe()).parse();
        name = file.name();
        typed = Json.tree(file.parameters());
      } catch (BadInput unreadable) {
        name = task(run);
      }
    }
    json.put("recipe_name", name);
    ObjectNode parameters = json.putObject("parameters");
    typed.forEachEntry(
        (key, text) -> {
          Optional<ParameterValue> amount = ParameterValue.of(text.asText());
          amounts.put(key, amount);
          parameters.set(
              key,
              amount
                  .filter(value -> value.unit().isEmpty())
                  .map(value -> Json.number(value.number()))
                  .orElse(text));
        });
  }

  public String id() {
    return text("run_id");
  }

  /** The text under a key of {@link #json}; empty if there is none. */
  public String text(String key) {
    return json.path(key).asText("");
  }

  /** Its outcome, which is not to be credited to a model that failed. */
  public String outcome() {
    return text("outcome")
        + (text("fallback").isEmpty() ? "" : " (model failed, rule agent finished)")
        + (json.path("archived").asBoolean() ? " (archived)" : "");
  }

  public RunLabels labels() {
    return RunLabels.read(json);
  }

  /** In the order in which they were added, with those that have since been corrected. */
  public List<RecordedResult> recorded() {
    return recorded;
  }

  public ObjectNode json() {
    return json.deepCopy();
  }

  /** Its {@code run_id}, its {@code results} as they stand, and all that were {@code recorded}. */
  public ObjectNode results() {
    ObjectNode results = json().retain("run_id", "results");
    results.putArray("recorded").addAll(recorded.stream().map(RecordedResult::json).toList());
    return results;
  }

  JsonNode get(String key) {
    return json.path(key);
  }

  Optional<ParameterValue> amount(String parameter) {
    return amounts.getOrDefault(parameter, Optional.empty());
  }

  /** What a search looks through, in lower case. */
  String words() {
    return words;
  }
}
