package dev.labgate.internal.emulate.wire;

import dev.labgate.api.Clock;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;
import java.util.function.Consumer;

/**
 * The units on one RS-485 line. A pseudo-terminal does not keep the silences between frames, so a
 * frame is found by its length and checksum.
 */
public final class RtuLine {
  private static final double FRAME_ENDS_S = 0.1;
  private static final int CRC_BYTES = 2;
  private static final int USUAL_FRAME = 1 + ModbusPdu.USUAL_BYTES + CRC_BYTES;
  private static final int LONGEST_FRAME = 1 + ModbusPdu.LONGEST + CRC_BYTES;

  private final Map<Integer, ModbusUnit> units;
  private final Clock clock;
  private final Consumer<byte[]> wire;
  private final ByteBuffer heard = ByteBuffer.allocate(LONGEST_FRAME);
  private long lastByteAt;

  /** Call it, and let the units answer, on one thread. */
  public RtuLine(Map<Integer, ModbusUnit> units, Clock clock, Consumer<byte[]> wire) {
    this.units = Map.copyOf(units);
    this.clock = clock;
    this.wire = wire;
  }

  /** Takes bytes from the host, split anywhere. */
  public void receive(byte[] bytes) {
    if (Clock.toSeconds(clock.nanos() - lastByteAt) > FRAME_ENDS_S) {
      heard.clear();
    }
    lastByteAt = clock.nanos();
    for (byte each : bytes) {
      if (!heard.hasRemaining()) {
        heard.clear();
      }
      heard.put(each);
      if (mayBeWhole() && crc(heard.array(), heard.position()) == 0) {
        dispatch(heard.get(0), Arrays.copyOfRange(heard.array(), 1, heard.position() - CRC_BYTES));
        heard.clear();
      }
    }
  }

  private boolean mayBeWhole() {
    int length = heard.position();
    if (length < 2 + CRC_BYTES) {
      return false;
    }
    int function = heard.get(1);
    if (function == ModbusUnit.WRITE_COILS || function == ModbusUnit.WRITE_REGISTERS) {
      return length > USUAL_FRAME
          && length == USUAL_FRAME + 1 + (heard.get(1 + ModbusPdu.USUAL_BYTES) & 0xFF);
    }
    return function > ModbusUnit.WRITE_REGISTER || length == USUAL_FRAME;
  }

  private void dispatch(byte address, byte[] request) {
    ModbusUnit unit = units.get(address & 0xFF);
    if (unit != null) {
      unit.handle(ModbusPdu.parse(request), answer -> reply(address, request, answer));
    }
  }

  private void reply(byte address, byte[] request, ModbusUnit.Answer answer) {
    byte[] pdu =
        ModbusPdu.reply(
            request, answer instanceof ModbusUnit.Corrupt corrupt ? corrupt.meant() : answer);
    if (pdu.length == 0) {
      return;
    }
    ByteBuffer frame = ByteBuffer.allocate(1 + pdu.length + CRC_BYTES).put(address).put(pdu);
    int crc = crc(frame.array(), frame.position());
    frame.put((byte) crc).put((byte) (crc >> 8));
    if (answer instanceof ModbusUnit.Corrupt) {
      frame.put(pdu.length, (byte) ~frame.get(pdu.length));
    }
    wire.accept(frame.array());
  }

  /** 0 over a frame that ends in its own checksum. */
  private static int crc(byte[] bytes, int length) {
    int crc = 0xFFFF;
    for (int i = 0; i < length; i++) {
      crc ^= bytes[i] & 0xFF;
      for (int bit = 0; bit < 8; bit++) {
        crc = (crc & 1) == 0 ? crc >> 1 : (crc >> 1) ^ 0xA001;
      }
    }
    return crc;
  }
}
