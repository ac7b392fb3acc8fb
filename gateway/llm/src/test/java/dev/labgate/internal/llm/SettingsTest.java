package dev.labgate.internal.llm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.labgate.internal.agent.Agents;
import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.stage.AgentFingerprint;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The environment and prompt files. Nothing here asks a model. */
class SettingsTest {
  private static final String PROMPT =
      "format: 1\nname: mine\nversion: 2\nmode: step\ninstructions: |\n  Be careful.\n";

  @TempDir Path dir;

  private static Map<String, String> with(String name, String value) {
    Map<String, String> set =
        new HashMap<>(
            Map.of("LABGATE_LLM_URL", "http://model.invalid/v1", "LABGATE_LLM_MODEL", "small"));
    set.put("LABGATE_LLM_" + name, value);
    return set;
  }

  @ParameterizedTest
  @CsvSource({
    "URL, ''",
    "URL, hunter2",
    "URL, model.invalid:8000",
    "URL, ftp://model.invalid",
    "URL, http://me:hunter2@model.invalid",
    "URL, http://model.invalid?key=hunter2",
    "URL, http://model.invalid:99999",
    "MODEL, ' '",
    "KEY, Bearer hunter2",
    "TIMEOUT, soon",
    "TIMEOUT, 0",
    "PRICE_IN, -1",
    "BUDGET_TOKENS, 0",
    "BUDGET_COST, 5"
  })
  void aWrongSettingIsNamedAndASecretIsNotRepeated(String name, String value) {
    assertThatThrownBy(() -> Agents.named("llm", with(name, value)))
        .isInstanceOf(BadInput.class)
        .hasMessageStartingWith("LABGATE_LLM_" + name + ": ")
        .hasMessageNotContaining("hunter2");
  }

  @ParameterizedTest
  @CsvSource({"/", "//", "//chat/completions", "/chat/completions", "/chat/completions/"})
  void theAddressMayBeCopiedWithItsEnding(String ending) {
    assertThat(Endpoint.of(with("URL", "https://model.invalid/v1" + ending)).url())
        .isEqualTo("https://model.invalid/v1");
  }

  @Test
  void qualificationFollowsTheServerTheModelAndThePromptButNotTheKey() throws IOException {
    Path file = Files.writeString(dir.resolve("Mine.yaml"), PROMPT);
    String agent = "llm:" + file;
    AgentFingerprint first = AgentFingerprint.ofAgent(agent, "1", with("KEY", "a"));
    assertThat(AgentFingerprint.ofAgent(agent, "1", with("KEY", "b"))).isEqualTo(first);
    assertThat(AgentFingerprint.ofAgent(agent, "1", with("MODEL", "large"))).isNotEqualTo(first);
    assertThat(AgentFingerprint.ofAgent(agent, "1", with("URL", "http://b.invalid")))
        .isNotEqualTo(first);

    Files.writeString(file, "\uFEFF# A remark\n" + PROMPT.replace("\n", "  \r\n"));
    assertThat(AgentFingerprint.ofAgent(agent, "1", with("KEY", "a"))).isEqualTo(first);
    Files.writeString(file, PROMPT.replace("careful", "quick"));
    assertThat(AgentFingerprint.ofAgent(agent, "1", with("KEY", "a"))).isNotEqualTo(first);
  }

  @ParameterizedTest
  @CsvSource({
    "format: 1, format: 2, format",
    "mode: step, mode: steps, mode",
    "version: 2, version: 0, version",
    "name: mine, name: [a], name",
    "instructions, instruction, instructions"
  })
  void aWrongPromptIsRefusedWithItsPlace(String right, String wrong, String key)
      throws IOException {
    Path file = Files.writeString(dir.resolve("bad.yaml"), PROMPT.replace(right, wrong));
    assertThatThrownBy(() -> Prompt.load(file.toString()))
        .isInstanceOf(BadInput.class)
        .hasMessageContainingAll("bad.yaml", key);
  }

  /** Results are filed under a prompt's version, so its text must not change under them. */
  @ParameterizedTest
  @CsvSource({"step, 4, 4df4dbdd2d28", "plan, 3, b8c97295a7ba"})
  void aShippedPromptChangesOnlyWithItsVersion(String name, int version, String hash) {
    Prompt prompt = Prompt.load(name);
    assertThat(prompt.version() + " " + prompt.sha256()).startsWith(version + " " + hash);
  }
}
