package dev.labgate.internal.emulate.wire;

import dev.labgate.internal.profile.Point;
import java.util.Map;
import java.util.function.Consumer;

/** The variables of an OPC UA server. Each call is answered once, now or later, or never. */
public interface NodeSpace {
  /** By node id, as a profile writes it. */
  Map<String, Point.Type> nodes();

  /** NaN is a bad status. */
  void read(String node, Consumer<Double> answer);

  /** Answers whether it was taken. */
  void write(String node, double raw, Consumer<Boolean> answer);
}
