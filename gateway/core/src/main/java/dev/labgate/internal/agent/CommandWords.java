package dev.labgate.internal.agent;

import java.util.ArrayList;
import java.util.List;

/** Splits a command into words by a shell's rules of quoting. Nothing is expanded or run. */
final class CommandWords {
  private static final String OPERATORS = "|&;<>`";

  private CommandWords() {}

  static List<String> split(String command) {
    List<String> words = new ArrayList<>();
    StringBuilder word = new StringBuilder();
    boolean inWord = false;
    char quote = 0;
    int at = 0;
    while (at < command.length()) {
      char c = command.charAt(at++);
      if (c == '\\'
          && quote != '\''
          && at < command.length()
          && (quote == 0 || "\"\\$`".indexOf(command.charAt(at)) >= 0)) {
        word.append(command.charAt(at++));
        inWord = true;
      } else if (quote != 0) {
        if (c == quote) {
          quote = 0;
        } else {
          word.append(c);
        }
      } else if (c == '\'' || c == '"') {
        quote = c;
        inWord = true;
      } else if (Character.isWhitespace(c)) {
        if (inWord) {
          words.add(word.toString());
        }
        word.setLength(0);
        inWord = false;
      } else if (OPERATORS.indexOf(c) >= 0) {
        throw new IllegalArgumentException(
            "exec: runs no shell, so '"
                + c
                + "' has no meaning; quote it, or write exec:sh -c '...'");
      } else {
        word.append(c);
        inWord = true;
      }
    }
    if (quote != 0) {
      throw new IllegalArgumentException("exec: the command has an unclosed " + quote);
    }
    if (inWord) {
      words.add(word.toString());
    }
    if (words.isEmpty()) {
      throw new IllegalArgumentException("exec: needs a command, as in \"exec:python3 agent.py\"");
    }
    return words;
  }
}
