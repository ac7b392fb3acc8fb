package dev.labgate.internal.cases;

import dev.labgate.internal.agent.Action;
import dev.labgate.internal.agent.Decision;
import dev.labgate.internal.exam.Question;
import dev.labgate.internal.exam.QuestionWriter;
import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.files.Sha256;
import dev.labgate.internal.files.TextFile;
import dev.labgate.internal.journal.format.RecordedTask;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;

/** Keeps a library from holding two questions that ask the same and want different answers. */
final class RivalCases {
  /** Hidden, so that it is no part of the library. */
  private static final String REPLACED = ".replaced";

  private RivalCases() {}

  /**
   * The cases that {@code made} replaces: those made of the same decision of the same run.
   *
   * @throws CaseRefused if any other case calls its {@code answer} wrong
   */
  static List<Case> of(Case made, List<Action> answer, List<Case> known) {
    Question asked = made.question().orElse(null);
    if (asked == null) {
      return List.of();
    }
    String situation = situation(asked);
    List<Case> rivals = new ArrayList<>();
    for (Case other : known) {
      Question theirs = other.question().orElse(null);
      if (theirs == null
          || theirs.accept().equals(asked.accept())
          || !situation(theirs).equals(situation)) {
        continue;
      }
      if (other.foundIn().equals(made.foundIn()) && theirs.id().equals(asked.id())) {
        rivals.add(other);
      } else if (!theirs.mark(Decision.of("", answer)).right()) {
        throw new CaseRefused(
            "it contradicts the case "
                + other.name()
                + ", which expects "
                + theirs.wanted()
                + " in the same situation. Change the label, or delete that case");
      }
    }
    return rivals;
  }

  /** Takes a case out of the library, and keeps its file. */
  static void retire(Case old) {
    String text = TextFile.read(old.file());
    String name = old.name() + "-" + Sha256.of(text).substring(0, 6) + ".yaml";
    CaseFiles.write(old.file().resolveSibling(REPLACED).resolve(name), text);
    try {
      Files.delete(old.file());
    } catch (IOException e) {
      throw new BadInput("cannot remove " + old.file() + ": " + e);
    }
  }

  /** Without the history, of which shrinking leaves each case another part. */
  private static String situation(Question question) {
    return RecordedTask.hash(question.questionBench().bench())
        + QuestionWriter.json(question.withHistory(List.of())).retain("target", "seen");
  }
}
