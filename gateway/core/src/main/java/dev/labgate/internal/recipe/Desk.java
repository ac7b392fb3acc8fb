package dev.labgate.internal.recipe;

import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Keeps what people say from other threads until the recipe's next decision. */
public final class Desk implements Person {
  private @Nullable Question open;
  private @Nullable Said answer;
  private @Nullable Said pauseOrContinue;

  /** The latest of the two counts. */
  public synchronized void pause(boolean paused, String operator) {
    pauseOrContinue = new Said(paused ? Said.Word.PAUSE : Said.Word.CONTINUE, operator);
  }

  /** The question that has no answer yet. */
  public synchronized Optional<Question> question() {
    return Optional.ofNullable(answer == null ? open : null);
  }

  /** Answers the question of this number, and says whether it was still open. */
  public synchronized boolean answer(int number, boolean yes, String operator) {
    boolean fits = question().filter(question -> question.number() == number).isPresent();
    if (fits) {
      answer = new Said(yes ? Said.Word.YES : Said.Word.NO, operator);
    }
    return fits;
  }

  @Override
  public synchronized Said heard(@Nullable Question asked) {
    if (!Objects.equals(asked, open)) {
      open = asked;
      answer = null;
    }
    Said said = Said.NOTHING;
    if (answer != null) {
      said = answer;
      answer = null;
      open = null;
    } else if (pauseOrContinue != null) {
      said = pauseOrContinue;
      pauseOrContinue = null;
      // A paused recipe asks nothing, so an answer taken now would be lost.
      open = said.word() == Said.Word.PAUSE ? null : open;
    }
    return said;
  }
}
