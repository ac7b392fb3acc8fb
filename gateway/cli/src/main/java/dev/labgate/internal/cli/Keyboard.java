package dev.labgate.internal.cli;

import dev.labgate.internal.files.Names;
import dev.labgate.internal.recipe.Desk;
import dev.labgate.internal.recipe.Person;
import dev.labgate.internal.recipe.Said;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Takes a yes or a no from the run's own terminal. It reads only while a question is open, and only
 * what is there already: a background job that waits on its terminal is frozen by the system.
 */
final class Keyboard implements Person {
  private static final long GLANCE_MILLIS = 100;
  private static final int LONGEST_INPUT = 4096;

  private final Desk desk;
  private final InputStream keys;
  private final double patienceS;
  private final CountDownLatch left = new CountDownLatch(1);
  private @Nullable Question shown;

  /** Each decision waits up to {@code patienceS} of real time for an answer. */
  Keyboard(Desk desk, InputStream keys, double patienceS) {
    this.desk = desk;
    this.keys = keys;
    this.patienceS = patienceS;
  }

  @Override
  public Said heard(@Nullable Question open) {
    if (open != null && !open.equals(shown)) {
      // What was typed before the question is no answer to it.
      typed(keys);
    } else if (open != null) {
      listen(open);
    }
    shown = open;
    return desk.heard(open);
  }

  @Override
  public void leave() {
    left.countDown();
  }

  private void listen(Question open) {
    try {
      for (long waited = 0; ; waited += GLANCE_MILLIS) {
        Optional<Boolean> word = yesOrNo(keys);
        if (word.isPresent()) {
          desk.answer(open.number(), word.get(), "the person at the terminal");
          return;
        }
        if (waited >= 1000 * patienceS || left.await(GLANCE_MILLIS, TimeUnit.MILLISECONDS)) {
          return;
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** Takes whatever has been typed, without waiting, and gives its first yes or no. */
  static Optional<Boolean> yesOrNo(InputStream keys) {
    return typed(keys)
        .lines()
        .map(line -> Names.fold(line.strip()))
        .filter(line -> line.matches("y|yes|n|no"))
        .map(word -> word.startsWith("y"))
        .findFirst();
  }

  private static String typed(InputStream keys) {
    try {
      return new String(
          keys.readNBytes(Math.min(keys.available(), LONGEST_INPUT)), StandardCharsets.UTF_8);
    } catch (IOException terminalGone) {
      return "";
    }
  }
}
