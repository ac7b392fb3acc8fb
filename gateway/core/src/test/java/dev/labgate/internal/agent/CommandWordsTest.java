package dev.labgate.internal.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandWordsTest {
  @Test
  void quotesAsAShellDoesAndExpandsNothing() {
    assertThat(CommandWords.split("  run 'a b' \"c \\\"d\\\" \\n\" e\\ f '' $HOME *.py 'x;y'z"))
        .containsExactly("run", "a b", "c \"d\" \\n", "e f", "", "$HOME", "*.py", "x;yz");
  }

  @ParameterizedTest
  @CsvSource(
      quoteCharacter = '"',
      value = {
        "exec:,needs a command",
        "exec:a 'b,unclosed",
        "exec:a | b,runs no shell",
        "exec:./no-such-agent,cannot run",
        "modle,model"
      })
  void anAgentThatCannotWorkIsRefusedByName(String text, String message) {
    assertThatThrownBy(() -> Agents.named(text))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(message);
  }
}
