package dev.labgate.api;

import java.util.function.Consumer;

/** Commands one device. Only the interlock holds one. No method blocks. */
@FunctionalInterface
public interface ActuatorClient {
  /**
   * Sends a command, once. It goes ahead of waiting polls; a {@link Command.Stop} goes ahead of
   * everything, and fails the commands that it overtakes.
   *
   * @param done called once, on any thread, by the device's deadline
   */
  void send(Command command, Consumer<Outcome> done);
}
