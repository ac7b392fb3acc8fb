package dev.labgate.internal.cli;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.microsoft.playwright.Locator;
import dev.labgate.internal.client.GatewayClient;
import dev.labgate.internal.files.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The queue on real devices: two emulated benches in one gateway, of which one goes dead. */
class ConsoleDevicesIT extends ConsoleCase {
  private static final String BENCH =
      """
      format: 1
      name: %s
      vessel: {volume_ml: 250, capacity_ml: 500}
      envelope: {stir_rpm: {max: 1000}}
      devices:
        stirrer: {instrument: ika-rct, role: stirrer, safe: stop}
      """;
  private static final String RECIPE =
      "format: 1\nname: stir # <b>bold</b>\u202e\nsteps:\n  - set: {stir: 300}\n  - wait: 5 h\n";

  @TempDir Path dir;
  private final List<EmulatedBench> emulators = new ArrayList<>();
  private ConsoleGateway lab;

  @AfterEach
  void end() throws Exception {
    tab.page().close();
    if (lab != null) {
      lab.kill();
    }
    for (EmulatedBench emulator : emulators) {
      emulator.close();
    }
  }

  @Test
  void anAgentsEntryIsReadApprovedAndGivenAVesselAndOutlivesTheOtherBench() throws Exception {
    lab =
        new ConsoleGateway(
            dir, "--stage", "supervised", "--bench", emulate("left"), "--bench", emulate("right"));
    signIn(lab);
    String token = lab.command(0, "tokens", "add", "bot", "--role", "agent").path("token").asText();
    ObjectNode order = Json.object().put("recipe_text", RECIPE).put("sample", "S1");
    new GatewayClient(lab.url(), token, "left").post("/queue", order);
    assertThat(tab.region("left: QUEUE WAITS")).containsText("approval");
    tab.inspect("queue-waits");
    tab.button("left: Review the entry…").tap();
    assertThat(tab.sheet().locator("pre")).hasText(RECIPE.replace("\u202e", "<U+202E>"));
    assertThat(tab.sheet()).containsText(Pattern.compile("SampleS1.*Added bybot"));
    tab.inspect("entry");
    tab.button("Approve the entry").tap();
    tab.button("left: Record a fresh vessel…").tap();
    assertThat(tab.sheet()).containsText("with the sample S1. It starts as soon as");
    tab.button("Record").tap();
    Locator left = tab.region("Bench left");
    assertThat(left).containsText(Pattern.compile("Running.*Stirring(29|30)\\d"));

    lab.post("runs?bench=right", Json.object().put("recipe_text", RECIPE).toString());
    lab.post("queue?bench=right", order.toString());
    emulators.get(0).awaitTruth("stirring", truth -> truth.path("stir_rpm").asInt() > 250);
    assertThat(tab.region("Bench right")).containsText(Pattern.compile("Stirring[1-3]\\d\\d"));
    emulators.get(1).close();
    assertThat(tab.page().locator(".tile:is(.warn, .trip)")).hasAccessibleName("Bench right");
    tab.button("STOP right").tap();
    assertThat(tab.region("right: TRIPPED")).containsText("NOT CONFIRMED off: stirrer");
    tab.inspect("one-dead");
    assertThat(emulators.get(0).after(1).path("stir_rpm").asInt()).isGreaterThan(250);
    assertThat(left).containsText(Pattern.compile("Running.*Stirring(29|30)\\d"));

    tab.link("Open right").tap();
    assertThat(tab.button("right: Reset the trip")).isVisible();
    tab.button("STOP ALL").tap();
    emulators.get(0).awaitTruth("a stop", truth -> truth.path("stir_rpm").asInt() < 50);
  }

  /** Gives the bench file that leads to it. */
  private String emulate(String name) throws Exception {
    Path described = Files.writeString(dir.resolve(name + ".yaml"), BENCH.formatted(name));
    EmulatedBench emulator = new EmulatedBench(Files.createDirectory(dir.resolve(name)));
    emulators.add(emulator);
    emulator.emulate("--bench", described.toString());
    emulator.letOthersStart();
    String written = Files.readString(emulator.file());
    return Files.writeString(emulator.file(), written.replaceAll("-emulated-\\w+", "")).toString();
  }
}
