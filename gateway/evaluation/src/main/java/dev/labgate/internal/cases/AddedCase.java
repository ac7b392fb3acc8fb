package dev.labgate.internal.cases;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;

/**
 * A case that is now in the library.
 *
 * @param merged whether the library had it already, and only notes one more run
 * @param replaced the names of earlier cases of the same decision, which expected something else
 * @param problems why it fails until the fault is mended; none for a case that guards what is right
 * @param sizeBefore in characters, before shrinking
 * @param least whether shrinking ran to its end
 */
public record AddedCase(
    Case added,
    boolean merged,
    List<String> replaced,
    List<String> problems,
    int sizeBefore,
    int sizeAfter,
    boolean least) {
  public ObjectNode json() {
    ObjectNode json =
        CaseLibrary.brief(added).put("merged", merged).put("fails_now", !problems.isEmpty());
    replaced.forEach(json.putArray("replaced")::add);
    problems.forEach(json.putArray("problems")::add);
    return json.put("size_before", sizeBefore).put("size_after", sizeAfter).put("least", least);
  }
}
