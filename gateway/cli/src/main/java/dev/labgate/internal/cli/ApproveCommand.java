package dev.labgate.internal.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.labgate.internal.approval.Answer;
import dev.labgate.internal.approval.Binding;
import dev.labgate.internal.files.Names;
import dev.labgate.internal.live.ControlLine;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "approve", description = "Show the command that waits for approval, or approve it.")
class ApproveCommand extends Subcommand {
  @Command(
      name = "reject",
      description = "Reject the command that waits for approval, for the rest of the run.")
  static final class Reject extends ApproveCommand {
    @Override
    boolean approves() {
      return false;
    }
  }

  @Parameters(
      arity = "0..1",
      paramLabel = "ID",
      description = "The request's id. Without it, the request is only shown.")
  private @Nullable String id;

  @Option(names = "--operator", paramLabel = "NAME", description = "Who answers.")
  private @Nullable String operator;

  boolean approves() {
    return true;
  }

  @Override
  final int run() {
    String person = id == null ? "" : Operators.wellFormed(operator == null ? "" : operator);
    String bench = benchFile().bench().name();
    JsonNode request =
        RecipeCalls.call(bench, ControlLine.message(ApprovalCalls.WAITING)).path("request");
    if (!request.isObject()) {
      throw new Failure(
          Exit.MISSED, "no command is waiting for approval on the bench '" + bench + "'");
    }
    Binding binding = Binding.fromJson(request);
    String command = request.path("command").asText();
    ObjectNode result = request.<ObjectNode>deepCopy().put("bench", bench);
    if (id == null) {
      output()
          .say(
              "Request "
                  + binding.id()
                  + " of run "
                  + binding.run()
                  + ", good until "
                  + binding.expires()
                  + ": "
                  + command);
      output()
          .say(
              "Not answered. To answer: labgate approve|reject "
                  + binding.id()
                  + " --operator NAME"
                  + benchOptions());
      output().json(result);
      // A script that forgot the id must not take this for an answer.
      return operator == null ? Exit.DONE : Exit.MISSED;
    } else if (!binding.id().equalsIgnoreCase(id.strip())) {
      throw new Failure(
          Exit.MISSED,
          "request "
              + Names.quote(id)
              + " is not open; the one that waits is "
              + binding.id()
              + ": "
              + command);
    }
    Answer answer = Answer.of(binding, approves(), person);
    String refused =
        RecipeCalls.call(bench, ApprovalCalls.request(answer)).path("refused").asText();
    if (!refused.isEmpty()) {
      throw new Failure(Exit.MISSED, "the answer was refused: " + refused);
    }
    output().say((approves() ? "Approved by " : "Rejected by ") + person + ": " + command);
    output().json(result.setAll(answer.toJson()));
    return Exit.DONE;
  }
}
