package dev.labgate.internal.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.files.BenchFile;
import dev.labgate.internal.files.Json;
import dev.labgate.internal.files.Recipient;
import dev.labgate.internal.notify.Notifier;
import dev.labgate.internal.terminal.ExitCode;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;

@Command(
    name = "notify",
    description = "Send a test to each recipient of the bench file. Touches no device.")
final class NotifyCommand extends Subcommand {
  @Override
  int run() throws InterruptedException {
    BenchFile file = benchFile();
    List<Recipient> recipients = file.supervision().recipients();
    if (recipients.isEmpty()) {
      throw new BadInput(file.file() + " has no 'notify' entry; see docs/monitoring.md");
    }
    ObjectNode json = Json.object().put("bench", file.bench().name());
    ArrayNode results = json.putArray("recipients");
    int code = ExitCode.DONE;
    for (Recipient each : recipients) {
      Optional<String> failure = Notifier.test(each, file.bench().name());
      String service = each.address().serviceName();
      output()
          .say(
              each.name()
                  + ", as "
                  + service
                  + ": "
                  + failure.map(why -> "NOT DELIVERED: " + why).orElse("accepted"));
      results
          .addObject()
          .put("to", each.name())
          .put("service", service)
          .put("failure", failure.orElse(""));
      code = failure.isPresent() ? ExitCode.MISSED : code;
    }
    output().say("A service may accept a message and then drop it, so look for each one.");
    output().json(json);
    return code;
  }
}
