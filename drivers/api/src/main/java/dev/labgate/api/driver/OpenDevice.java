package dev.labgate.api.driver;

import dev.labgate.api.Connection;
import dev.labgate.api.Outcome;
import java.util.Map;
import java.util.function.Consumer;

/** A real device, for as long as it is in use. */
public interface OpenDevice extends AutoCloseable {
  Connection connection();

  /** From now on it is sent queries alone, also on connecting. Call it before the first poll. */
  default void leaveAsFound() {}

  /** See {@link Driver#describe}. Empty if the device does not answer. */
  default void describe(Consumer<Map<String, String>> done) {
    done.accept(Map.of());
  }

  /** See {@link Driver#calibrate}. It starts no output. */
  default void calibrate(CalibrationPoint point, Consumer<Outcome> done) {
    done.accept(new Outcome.Failed("labgate cannot calibrate this instrument"));
  }

  /**
   * Lets a stop that is under way finish, fails every other call and frees the link. It switches
   * nothing off by itself, and returns by a deadline even if the link hangs.
   */
  @Override
  void close();
}
