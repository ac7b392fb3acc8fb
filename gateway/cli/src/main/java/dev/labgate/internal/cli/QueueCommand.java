package dev.labgate.internal.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.labgate.internal.client.GatewayClient;
import dev.labgate.internal.client.GatewayRefusal;
import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.files.Json;
import dev.labgate.internal.journal.RunLabels;
import dev.labgate.internal.recipe.RecipeFile;
import dev.labgate.internal.report.Table;
import dev.labgate.internal.terminal.CommandFailure;
import dev.labgate.internal.terminal.ExitCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "queue",
    description = "Add, list, reorder and remove the runs that wait for a served bench.",
    synopsisSubcommandLabel = "COMMAND",
    subcommands = {
      QueueCommand.Add.class,
      QueueCommand.ListEntries.class,
      QueueCommand.Remove.class,
      QueueCommand.Move.class,
      QueueCommand.Approve.class,
      QueueCommand.Pause.class,
      QueueCommand.Continue.class
    })
final class QueueCommand extends Subcommand {
  private static final String ENTRY_HELP = "Its number, as 'queue list' shows it.";

  @Override
  int run() {
    throw new BadInput(
        "name what to do: queue add, list, remove, move, approve, pause or continue");
  }

  /** Makes one change, and then shows the queue. */
  abstract static class Change extends Subcommand {
    @Mixin GatewayOptions gateway = new GatewayOptions();

    abstract void change(GatewayClient client) throws IOException, InterruptedException;

    @Override
    final int run() throws IOException, InterruptedException {
      GatewayClient client = gateway.client(dataDir(), benchOption(), System.getenv());
      try {
        change(client);
        JsonNode state = client.get("/state");
        output()
            .say(
                "Bench '"
                    + state.path("bench").asText()
                    + "', stage "
                    + state.path("stage").asText()
                    + ", at "
                    + client.url());
        show(client.get("/queue"));
        return ExitCode.DONE;
      } catch (GatewayRefusal refused) {
        throw new CommandFailure(
            refused.status() >= 500 ? ExitCode.UNREACHABLE : ExitCode.BAD_INPUT,
            String.valueOf(refused.getMessage()));
      } catch (IOException silent) {
        throw new CommandFailure(
            ExitCode.UNREACHABLE,
            "no gateway answered at " + client.url() + "; see 'queue list' before you try again");
      }
    }

    private void show(JsonNode queue) {
      Table table = Table.of("Queue", "", "Entry", "Status", "Task", "Labels", "By", "Run");
      for (JsonNode entry :
          Stream.of("ended", "items").flatMap(part -> queue.path(part).valueStream()).toList()) {
        table.add(
            entry.path("id").asText(),
            entry.path("outcome").asText(entry.path("status").asText()),
            entry.path("task").asText(),
            RunLabels.read(entry.path("order")).describe(),
            entry.path("added_by").asText(),
            entry.path("run_id").asText(""));
      }
      if (!table.rows().isEmpty()) {
        table.plain().lines().forEach(output()::say);
      }
      for (JsonNode entry : queue.path("items")) {
        if (entry.path("approved_by").isNull() && entry.at("/order/recipe_text").isTextual()) {
          output()
              .say(
                  "The recipe of entry "
                      + entry.path("id").asText()
                      + ", from "
                      + entry.path("added_by").asText()
                      + ":");
          entry
              .at("/order/recipe_text")
              .asText()
              .lines()
              .forEach(line -> output().say("  | " + line));
        }
      }
      String status = queue.path("status").asText();
      output()
          .say(
              "The queue is "
                  + status
                  + (status.equals("waiting") ? ": " + queue.path("why").asText() : "")
                  + ".");
      switch (queue.path("needs").asText("")) {
        case "continue" -> output().say("To go on: labgate queue continue");
        case "reset" -> output().say("To go on: labgate reset, then labgate queue continue");
        case "approval" -> output().say("To go on: labgate queue approve ENTRY");
        case "fresh_vessel" -> output().say("Change the vessel, then: labgate refill --vessel");
        default -> {}
      }
      output().json(queue);
    }
  }

  @Command(
      name = "add",
      sortOptions = false,
      description = "Check a run, and put it last in the queue.")
  static final class Add extends Change {
    @Option(
        names = "--recipe",
        paramLabel = "FILE",
        description = "A recipe file, or the name of one that the gateway offers.")
    private @Nullable String recipe;

    @Option(
        names = "--set",
        paramLabel = "NAME=VALUE",
        description = "A parameter of the recipe. May be repeated.")
    List<String> settings = new ArrayList<>();

    @Option(names = "--target", paramLabel = "T", description = "Such as temperature=37,ph=7.4.")
    private @Nullable String target;

    @Option(
        names = "--goal",
        paramLabel = "TEXT",
        description = "A task in plain words, for a language model.")
    private @Nullable String goal;

    @Option(names = "--agent", paramLabel = "A", description = "An agent that the gateway offers.")
    private @Nullable String agent;

    @Option(
        names = "--max-time",
        paramLabel = "TIME",
        description = "Fail the run after this long.")
    private @Nullable String maxTime;

    @Mixin LabelOptions labels = new LabelOptions();

    @Override
    void change(GatewayClient client) throws IOException, InterruptedException {
      if (recipe == null && target == null && goal == null) {
        throw new BadInput("say what to run: --recipe, --target or --goal");
      }
      ObjectNode order =
          labels
              .labels()
              .json()
              .put("target", target)
              .put("goal", goal)
              .put("agent", agent)
              .put("max_time", maxTime);
      if (recipe != null && Files.isRegularFile(Path.of(recipe))) {
        // Read here first, so that an error names the file.
        order.put("recipe_text", RecipeFile.load(recipe, settings).source().text());
      } else {
        order.put("recipe", recipe);
      }
      JsonNode entry = client.post("/queue", order.set("settings", Json.tree(settings)));
      output().say("Queued entry " + entry.path("id").asText() + ".");
      output().json(entry);
    }
  }

  @Command(name = "list", description = "The entries, and what the queue waits for.")
  static final class ListEntries extends Change {
    @Override
    void change(GatewayClient client) {}
  }

  @Command(name = "remove", description = "Take out an entry that has not begun.")
  static final class Remove extends Change {
    @Parameters(paramLabel = "ENTRY", description = ENTRY_HELP)
    long entry;

    @Override
    void change(GatewayClient client) throws IOException, InterruptedException {
      client.post("/queue/" + entry + "/remove", Json.object());
    }
  }

  @Command(name = "move", description = "Give an entry another place.")
  static final class Move extends Change {
    @Parameters(index = "0", paramLabel = "ENTRY", description = ENTRY_HELP)
    long entry;

    @Parameters(index = "1", paramLabel = "PLACE", description = "1 runs next.")
    long place;

    @Override
    void change(GatewayClient client) throws IOException, InterruptedException {
      client.post("/queue/" + entry + "/move", Json.object().put("position", place));
    }
  }

  @Command(
      name = "approve",
      description = "Let an agent's entry start on a real bench, in your name.")
  static final class Approve extends Change {
    @Parameters(paramLabel = "ENTRY", description = ENTRY_HELP)
    long entry;

    @Override
    void change(GatewayClient client) throws IOException, InterruptedException {
      client.post("/queue/" + entry + "/approve", Json.object());
    }
  }

  @Command(name = "pause", description = "Let the run under way finish, and begin no other.")
  static final class Pause extends Change {
    @Override
    void change(GatewayClient client) throws IOException, InterruptedException {
      client.post("/queue/pause", Json.object());
    }
  }

  @Command(name = "continue", description = "End a pause, or the wait after a trip or a restart.")
  static final class Continue extends Change {
    @Override
    void change(GatewayClient client) throws IOException, InterruptedException {
      client.post("/queue/continue", Json.object());
    }
  }
}
