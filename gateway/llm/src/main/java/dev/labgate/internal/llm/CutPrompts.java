package dev.labgate.internal.llm;

/**
 * Notices a server that dropped part of a question in silence. Ollama then counts exactly its
 * context, or half of it and two, and contexts are powers of two.
 */
final class CutPrompts {
  private static final int SMALLEST_CONTEXT = 512;
  private static final int SLACK_TOKENS = 4;

  /** Our questions have fewer, being full of numbers. */
  private static final int MOST_CHARACTERS_A_TOKEN = 5;

  private long lastTokens;
  private int lastCharacters;

  boolean wasCut(int characters, long countedTokens) {
    boolean stoodStill =
        countedTokens == lastTokens
            && Math.abs(characters - lastCharacters) > 10 * MOST_CHARACTERS_A_TOKEN;
    lastTokens = countedTokens;
    lastCharacters = characters;
    long context = Long.highestOneBit(countedTokens + SLACK_TOKENS);
    return context >= SMALLEST_CONTEXT
        && Math.abs(countedTokens - context) <= SLACK_TOKENS
        && (stoodStill || characters > MOST_CHARACTERS_A_TOKEN * countedTokens);
  }
}
