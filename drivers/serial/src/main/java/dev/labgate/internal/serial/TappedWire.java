package dev.labgate.internal.serial;

import dev.labgate.api.driver.Tap;
import java.io.IOException;
import java.util.Arrays;

/** A wire whose bytes also go to the {@link Tap}. */
record TappedWire(Wire wire, String label, boolean binary) implements Wire {
  @Override
  public int read(byte[] into, long waitNanos) throws IOException {
    int count = wire.read(into, waitNanos);
    if (count > 0 && Tap.isOn()) {
      Tap.received(label, Arrays.copyOf(into, count), binary);
    }
    return count;
  }

  @Override
  public void write(byte[] bytes) throws IOException {
    Tap.sent(label, bytes, binary);
    wire.write(bytes);
  }

  @Override
  public boolean discardUnsent() {
    return wire.discardUnsent();
  }

  @Override
  public void close() {
    wire.close();
  }
}
