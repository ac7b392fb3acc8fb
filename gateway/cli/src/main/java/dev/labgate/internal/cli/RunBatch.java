package dev.labgate.internal.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.terminal.ExitCode;
import dev.labgate.internal.terminal.RunText;
import dev.labgate.internal.terminal.Terminal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Does one thing to many runs, and reports it. One that is refused does not stop the rest. */
final class RunBatch {
  private final String done;
  private final Terminal output;
  private final List<String> changed = new ArrayList<>();
  private final Map<String, String> refused = new LinkedHashMap<>();

  /** {@code done} is such as "archived". */
  RunBatch(String done, Terminal output) {
    this.done = done;
    this.output = output;
  }

  /** {@code change} answers false if it had nothing to do. */
  void each(List<String> ids, Predicate<String> change) {
    for (String id : ids) {
      try {
        if (change.test(id)) {
          changed.add(id);
          output.say("Run " + id + " is " + done + ".");
        }
      } catch (BadInput refusal) {
        refused.put(id, String.valueOf(refusal.getMessage()));
        output.warn("labgate: run " + id + " is not " + done + ": " + refusal.getMessage());
      }
    }
  }

  String count() {
    return RunText.count(changed.size(), "run", "runs");
  }

  /** Prints the document, with the runs added, and gives the exit code. */
  int finish(ObjectNode json) {
    changed.forEach(json.putArray(done)::add);
    refused.forEach(json.putObject("refused")::put);
    output.json(json);
    return refused.isEmpty() ? ExitCode.DONE : ExitCode.MISSED;
  }
}
