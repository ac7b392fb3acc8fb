package dev.labgate.internal.llm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** In each text, ANSWER stands for the decision and DRAFT for another. */
class ReplyTextTest {
  private static final String ANSWER = "{\"reason\": \"a } and a \\\" \", \"actions\": [\"wait\"]}";

  private static String found(String text) {
    return ReplyText.object(
        text.replace("ANSWER", ANSWER).replace("DRAFT", "{\"actions\": [\"add_acid\"]}"),
        "actions");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ANSWER",
        "\uFEFF ANSWER\r\n",
        "```json\nANSWER\n```",
        "```\nANSWER",
        "The 5\" probe reads {7}, and the state is {\"ph\": 7}. So: ANSWER That is all.",
        "<think>DRAFT {\"cut</think>ANSWER",
        "<THINKING>DRAFT</THINKING><reasoning>DRAFT</reasoning> ANSWER",
        "the tag was in the prompt DRAFT</think>ANSWER",
        "ANSWER <think>DRAFT",
        "First I thought DRAFT, but:\n```json\nANSWER\n```\nThat is all.",
        "ANSWER, again: ANSWER"
      })
  void findsTheOneAnswer(String text) {
    assertThat(found(text)).isEqualTo(ANSWER);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "' '|empty",
        "<think>DRAFT|no answer",
        "<think>DRAFT</think>|no answer",
        "DRAFT or ANSWER|2 different",
        "```DRAFT``` or ```ANSWER```|2 different",
        "```DRAFT``` No, rather: ANSWER|2 different",
        "DRAFT No, rather: {\"actions\": [|cut short",
        "DRAFT No, rather: {|cut short",
        "{\"do\": \"wait\"}|no JSON object"
      })
  void refusesToGuess(String text, String cause) {
    assertThatThrownBy(() -> found(text)).hasMessageContaining(cause);
  }

  @Test
  void aTagInsideTheAnswerIsOnlyText() {
    String answer = "{\"reason\": \"</think>\", \"actions\": []}";
    assertThat(found(answer)).isEqualTo(answer);
  }
}
