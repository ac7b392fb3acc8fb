package dev.labgate.internal.journal.catalog;

import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.files.Names;
import dev.labgate.internal.files.Stage;
import dev.labgate.internal.journal.RunSummary;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which runs are wanted. Each part that is not null must match.
 *
 * @param words each of which must be in the run's id, name, sample, tags, parameters or results
 */
public record RunFilter(
    @Nullable String words,
    @Nullable String sample,
    Map<String, String> tags,
    @Nullable String outcome,
    @Nullable String recipe,
    @Nullable String bench,
    @Nullable String stage) {
  private static final int LONGEST_SEARCH = 200;
  private static final List<String> OUTCOMES =
      List.of(
          "succeeded",
          "failed",
          "tripped",
          "cancelled",
          RunSummary.RUNNING,
          RunSummary.INTERRUPTED,
          RunSummary.DAMAGED);
  private static final List<String> STAGES =
      Stream.concat(Stream.of(Stage.values()).map(Stage::word), Stream.of(RunSummary.UPKEEP))
          .toList();

  public static final RunFilter ALL = new RunFilter(null, null, Map.of(), null, null, null, null);

  public RunFilter {
    if (words != null && words.length() > LONGEST_SEARCH) {
      throw new BadInput("a search has at most " + LONGEST_SEARCH + " characters");
    }
    outcome = outcome == null ? null : Names.choose("outcome", outcome, OUTCOMES);
    stage = stage == null ? null : Names.choose("stage", stage, STAGES);
  }

  boolean matches(ListedRun run) {
    return (sample == null || sample.strip().equals(run.text("sample")))
        && tags.entrySet().stream()
            .allMatch(tag -> tag.getValue().equals(run.get("tags").path(tag.getKey()).textValue()))
        && is(outcome, run.text("outcome"))
        && is(bench, run.text("bench"))
        && is(stage, run.text("stage"))
        && (is(recipe, run.text("recipe_name"))
            || is(recipe, run.text("recipe").replaceAll(".*[/\\\\]|\\.ya?ml$", "")))
        && (words == null
            || Stream.of(Names.fold(words).split("\\s+", -1)).allMatch(run.words()::contains));
  }

  private static boolean is(@Nullable String wanted, String found) {
    return wanted == null || wanted.strip().equalsIgnoreCase(found);
  }
}
