package dev.labgate.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Scanner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Follows the how-to: writes its files, runs its commands and expects its output. */
class HowToTest {
  private static final Pattern BLOCK = Pattern.compile("(?s)```(yaml|console)\n(.*?)```");

  private static String page() throws IOException {
    String page =
        Files.readString(Path.of(System.getProperty("labgate.root"), "docs/add-an-instrument.md"));
    return page.substring(0, page.indexOf("## The profile file"));
  }

  static String profile() throws IOException {
    return BLOCK.matcher(page()).results().findFirst().orElseThrow().group(2);
  }

  /** The thermometer, from the page's table of requests. */
  static LoopbackServer thermometer() throws IOException {
    Map<String, String> manual =
        Pattern.compile("\\| `(.+?)` \\| `(.+?)` \\|")
            .matcher(page())
            .results()
            .collect(Collectors.toMap(row -> row.group(1), row -> row.group(2)));
    return new LoopbackServer(
        client -> {
          try (Scanner requests =
              new Scanner(client.getInputStream(), StandardCharsets.US_ASCII).useDelimiter("\r")) {
            while (requests.hasNext()) {
              client
                  .getOutputStream()
                  .write(
                      (manual.get(requests.next()) + "\r\n").getBytes(StandardCharsets.US_ASCII));
            }
          }
        });
  }

  @Test
  void anInventedInstrumentIsReadWithAProfileAlone(@TempDir Path dir) throws IOException {
    List<String> commands = new ArrayList<>();
    try (LoopbackServer thermometer = thermometer()) {
      for (Matcher block = BLOCK.matcher(page()); block.find(); ) {
        List<String> lines = block.group(2).lines().toList();
        if (block.group(1).equals("yaml")) {
          Files.writeString(
              dir.resolve(lines.get(0).substring(2)),
              block
                  .group(2)
                  .replace("/dev/ttyUSB0", "\"tcp://127.0.0.1:" + thermometer.port() + "\"")
                  .replace("first-reading", "how-to-" + thermometer.port()));
          continue;
        }
        String[] words =
            Stream.of(lines.get(0).split(" "))
                .skip(2)
                .map(word -> word.endsWith(".yaml") ? dir.resolve(word).toString() : word)
                .toArray(String[]::new);
        Printed printed = Printed.by(words);
        assertThat(printed.code()).as(printed.toString()).isZero();
        assertThat(printed.out().lines())
            .containsAll(lines.stream().skip(1).filter(line -> !line.equals("...")).toList());
        commands.add(words[0]);
      }
    }
    assertThat(commands).containsExactly("conform", "read");
  }
}
