package dev.labgate.internal.cli;

import dev.labgate.internal.client.GatewayClient;
import dev.labgate.internal.client.GatewayRefusal;
import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.files.BenchFile;
import dev.labgate.internal.serve.ApiListener;
import dev.labgate.internal.terminal.CommandFailure;
import dev.labgate.internal.terminal.ExitCode;
import dev.labgate.internal.terminal.Operators;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How a command finds a running {@code serve}, and its token there. */
final class GatewayOptions {
  @Option(
      names = "--url",
      paramLabel = "URL",
      description =
          "The gateway, whose token is LABGATE_TOKEN (default: LABGATE_URL, or port 8080 here). Without a token: the one that left its link in --data.")
  private @Nullable String url;

  GatewayClient client(Path dataDir, Optional<String> benchOption, Map<String, String> environment)
      throws IOException, InterruptedException {
    String bench = benchName(benchOption);
    String given = url != null ? url : environment.get("LABGATE_URL");
    String token = environment.getOrDefault("LABGATE_TOKEN", "").strip();
    if (!token.isEmpty()) {
      return new GatewayClient(given != null ? given : "http://127.0.0.1:8080", token, bench);
    }
    Operators.requirePerson();
    List<GatewayClient> found = new ArrayList<>();
    for (String link : ApiListener.links(dataDir)) {
      String[] parts = link.split("/#token=", 2);
      GatewayClient client = new GatewayClient(parts[0], parts[parts.length - 1], bench);
      if ((given == null || given.replaceFirst("/+$", "").equals(client.url()))
          && answers(client)) {
        found.add(client);
      }
    }
    if (found.size() > 1) {
      throw new BadInput(
          "several gateways run here; choose one with --url: "
              + String.join(", ", found.stream().map(GatewayClient::url).toList()));
    } else if (found.isEmpty()) {
      throw new CommandFailure(
          ExitCode.UNREACHABLE,
          "no gateway was found. Start 'labgate serve', and set LABGATE_TOKEN to its token or to one from 'labgate tokens add'");
    }
    return found.get(0);
  }

  /** {@code --bench} may give the bench's file or its name. */
  static @Nullable String benchName(Optional<String> benchOption) {
    return benchOption
        .map(
            text -> Files.isRegularFile(Path.of(text)) ? BenchFile.load(text).bench().name() : text)
        .orElse(null);
  }

  /** A gateway that was killed has left its link behind. */
  private static boolean answers(GatewayClient client) throws InterruptedException {
    try {
      return client.get("/me").has("role");
    } catch (IOException | GatewayRefusal gone) {
      return false;
    }
  }
}
