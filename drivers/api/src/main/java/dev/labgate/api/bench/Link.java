package dev.labgate.api.bench;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** How a device is reached. */
public sealed interface Link {
  /** A serial port on this machine. */
  record Serial(String port, LineSettings line) implements Link {}

  /** A serial line behind a raw TCP bridge, such as ser2net. */
  record Bridge(String host, int port) implements Link {}

  /**
   * A device topic on a broker at {@code tcp://} or {@code ssl://}.
   *
   * @param caFile PEM certificates to trust in place of the system's
   */
  record Mqtt(
      String broker,
      String topic,
      @Nullable String username,
      @Nullable Secret password,
      @Nullable Path caFile)
      implements Link {}

  /** A unit at an address such as {@code modbus-tcp://localhost:5020}. */
  record Plc(String url, int unit) implements Link {}

  /**
   * A Modbus RTU unit. Several may share one line.
   *
   * @param line a {@link Serial} or a {@link Bridge}
   */
  record Rtu(Link line, int unit) implements Link {}

  /** An OPC UA server at an address such as {@code opc.tcp://plc:4840}. */
  record OpcUa(String url) implements Link {}

  /** None: the device can only be simulated. */
  record None() implements Link {}
}
