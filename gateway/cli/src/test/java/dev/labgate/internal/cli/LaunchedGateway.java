package dev.labgate.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.labgate.internal.client.GatewayClient;
import dev.labgate.internal.files.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** {@code labgate serve} on the simulator at its top speed, in a process of its own. */
final class LaunchedGateway {
  private final Process process;
  final String url;
  final String token;

  LaunchedGateway(Path dir, String... options) throws Exception {
    Object[] command = {Outside.LABGATE, "serve", "--json", "--port", 0, "--speed", 1000};
    EmulatedBench.Launched launched =
        new Outside(dir).start(Stream.of(command, options).flatMap(Stream::of).toArray());
    process = launched.process();
    while (!Files.readString(launched.out()).endsWith("}\n")) {
      assertThat(process.waitFor(100, TimeUnit.MILLISECONDS)).as(launched.text()).isFalse();
    }
    JsonNode where = Json.MAPPER.readTree(launched.out().toFile());
    url = where.path("url").asText();
    token =
        Files.readString(Path.of(where.path("link_file").asText())).strip().split("#token=", 2)[1];
  }

  GatewayClient bench(String name) {
    return new GatewayClient(url, token, name);
  }

  static JsonNode await(GatewayClient client, String path, Predicate<JsonNode> wanted)
      throws Exception {
    for (int i = 0; ; i++) {
      JsonNode now = client.get(path);
      if (wanted.test(now)) {
        return now;
      }
      assertThat(i).as("%s", now).isLessThan(1200);
      Thread.sleep(100);
    }
  }

  void kill() throws InterruptedException {
    process.destroyForcibly().waitFor();
  }
}
