package dev.labgate.internal.cases;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.labgate.internal.agent.Action;
import dev.labgate.internal.agent.Briefing;
import dev.labgate.internal.agent.Observation;
import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.files.Json;
import dev.labgate.internal.journal.EventKinds;
import dev.labgate.internal.journal.Journal;
import dev.labgate.internal.journal.StepSearch;
import dev.labgate.internal.journal.format.DecisionJson;
import dev.labgate.internal.journal.format.RecordedTask;
import dev.labgate.internal.loop.DecisionEffect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * The labels of a data directory, a file for each decision. They are opinions, which can change, so
 * they stay out of the journal. Any thread may use it. What it refuses is a {@link BadInput}.
 */
public final class Labels {
  private static final int LONGEST_NAME = 80;
  private static final int LONGEST_NOTE = 2000;

  /** How far back a resumed run is taken to go, in steps. */
  private static final int MOST_TAKEN_AGAIN = 200;

  private static final int MOST_ACTIONS = 32;

  private final Path dataDir;

  public Labels(Path dataDir) {
    this.dataDir = dataDir;
  }

  /**
   * Labels a decision, in place of any earlier label. A good label sets a correction aside, and a
   * bad one that says nothing more takes it up again.
   *
   * @param run an id, its beginning or end, or {@code last}
   * @param expected what should have been done instead; may be empty, as may the note
   */
  public Label put(
      String run, int step, boolean good, List<Action> expected, String by, String note) {
    if (by.isBlank()
        || by.length() > LONGEST_NAME
        || by.chars().anyMatch(Character::isISOControl)) {
      throw new BadInput(
          "a label needs a name of 1 to " + LONGEST_NAME + " characters on one line");
    } else if (note.length() > LONGEST_NOTE || expected.size() > MOST_ACTIONS) {
      throw new BadInput(
          "a label has at most "
              + LONGEST_NOTE
              + " characters of note and "
              + MOST_ACTIONS
              + " actions");
    } else if (good && !expected.isEmpty()) {
      throw new BadInput(
          "a good decision is its own expected result; only a bad one takes actions");
    }
    String id;
    try (Journal journal = Journal.read(dataDir)) {
      id = journal.resolve(run);
      requirePossible(journal, id, step, expected);
    }
    Path file = folder(id).resolve(step + ".json");
    Optional<Label.Correction> earlier =
        Files.exists(file) ? read(file).correction() : Optional.empty();
    Label.Correction given = new Label.Correction(List.copyOf(expected), note);
    Label.Correction said = !good && given.isEmpty() ? earlier.orElse(given) : given;
    Label label =
        new Label(
            id,
            step,
            good ? "good" : "bad",
            said.expected(),
            by.strip(),
            said.note(),
            Instant.now().truncatedTo(ChronoUnit.SECONDS).toString(),
            good ? earlier.orElse(null) : null);
    CaseFiles.write(
        file, Json.object().put("format", 1).setAll(Json.<ObjectNode>tree(label)) + "\n");
    return label;
  }

  /** By step. {@code runId} is a whole id. */
  public List<Label> of(String runId) {
    return CaseFiles.list(folder(runId)).stream()
        .filter(file -> file.toString().endsWith(".json"))
        .map(Labels::read)
        .sorted(Comparator.comparingInt(Label::step))
        .toList();
  }

  /** Refuses a step that the run lacks, and actions that its bench could never permit. */
  private static void requirePossible(Journal journal, String id, int step, List<Action> expected) {
    List<JsonNode> found = new ArrayList<>();
    journal.scanWhile(
        id,
        StepSearch.before(journal, id, step),
        EventKinds.DECISION::equals,
        entry -> {
          long taken = entry.body().path("step").asLong();
          if (taken == step) {
            found.add(entry.body());
          }
          return taken - step < MOST_TAKEN_AGAIN;
        });
    if (found.isEmpty()) {
      throw new BadInput("run " + id + " has no step " + step);
    }
    RecordedTask asked = RecordedTask.read(journal, journal.summary(id));
    Observation seen =
        DecisionJson.seen(found.get(found.size() - 1), asked.target(), Briefing.of(asked.bench()));
    String refusal = DecisionEffect.of(asked.bench(), seen, expected).refusal();
    if (!refusal.isEmpty()) {
      throw new BadInput("the expected actions cannot be right on this bench: " + refusal);
    }
  }

  private static Label read(Path file) {
    try {
      return Json.bind(CaseFiles.json(file), Label.class);
    } catch (IllegalArgumentException e) {
      throw new BadInput(file + " is damaged: " + e.getMessage());
    }
  }

  private Path folder(String runId) {
    if (!runId.matches("\\w[\\w.-]{0,79}")) {
      throw new BadInput("that is no run's id");
    }
    return dataDir.resolve("labels").resolve(runId);
  }
}
