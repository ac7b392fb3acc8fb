package dev.labgate.internal.emulate.device;

import java.util.List;

/** Firmware that holds one session with a broker. */
public interface MqttDevice {
  /** What the broker retains for it once it has vanished. */
  record Will(String topic, String payload) {}

  List<String> subscriptions();

  /** Its session has begun, or begun again. */
  void connected();

  void receive(String topic, String message);
}
