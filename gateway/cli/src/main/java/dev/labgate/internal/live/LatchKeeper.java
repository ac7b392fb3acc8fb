package dev.labgate.internal.live;

import dev.labgate.interlock.Event;
import dev.labgate.internal.files.BadInput;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes trips and resets to the latch in order, on a thread of its own. */
final class LatchKeeper implements Consumer<Event>, AutoCloseable {
  private final Latch latch;
  private final EventQueue queue = new EventQueue("latch", this::keep);
  private volatile @Nullable String failure;

  LatchKeeper(Latch latch) {
    this.latch = latch;
  }

  @Override
  public void accept(Event event) {
    queue.accept(event);
  }

  /** Runs the task once all that came before it is written. */
  void then(Runnable task) {
    queue.later(task);
  }

  /** Why the file is not as it should be. Final once this is closed. */
  Optional<String> failure() {
    return Optional.ofNullable(failure);
  }

  @Override
  public void close() {
    queue.close();
  }

  private void keep(Event event) {
    try {
      if (event instanceof Event.Tripped tripped) {
        latch.add(tripped.trip());
      } else if (event instanceof Event.Reset) {
        latch.clear();
        failure = null;
      }
    } catch (IOException e) {
      failure = "the latch " + latch.file() + " could not be written: " + e;
    } catch (BadInput e) {
      failure = e.getMessage();
    }
  }
}
