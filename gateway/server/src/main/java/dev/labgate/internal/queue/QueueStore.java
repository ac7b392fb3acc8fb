package dev.labgate.internal.queue;

import java.io.Closeable;
import java.io.IOException;

/** Where a queue outlives its gateway. */
public abstract class QueueStore implements Closeable {
  /** For a simulator that one program has to itself, whose queue ends with it. */
  public static final QueueStore NONE =
      new QueueStore() {
        @Override
        QueueState read() {
          return QueueState.EMPTY;
        }

        @Override
        void write(QueueState state) {}

        @Override
        public void close() {}
      };

  abstract QueueState read() throws IOException;

  /** Throws a {@code Refusal} if the change cannot be kept. */
  abstract void write(QueueState state);
}
