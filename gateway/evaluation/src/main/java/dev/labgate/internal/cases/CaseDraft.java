package dev.labgate.internal.cases;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.labgate.internal.agent.Action;
import java.util.List;
import java.util.function.Consumer;

/**
 * A case before it has been tried.
 *
 * @param bodies what it would test, smallest first; the first that reproduces is taken
 * @param symptom what the recorded run showed, which the case must show again
 * @param witnessed whether its expected result holds only as long as the {@code model} agent gets
 *     it
 * @param answer the right one, for a question; otherwise empty
 * @param shrink the cuts to try
 */
record CaseDraft(
    CaseKind kind,
    String cause,
    String about,
    List<ObjectNode> bodies,
    String symptom,
    boolean witnessed,
    List<Action> answer,
    Consumer<Shrinker> shrink) {
  /** One that is no question. */
  CaseDraft(
      CaseKind kind,
      String cause,
      String about,
      List<ObjectNode> bodies,
      String symptom,
      boolean witnessed,
      Consumer<Shrinker> shrink) {
    this(kind, cause, about, bodies, symptom, witnessed, List.of(), shrink);
  }

  CaseDraft under(String other) {
    return new CaseDraft(kind, other, about, bodies, symptom, witnessed, answer, shrink);
  }
}
