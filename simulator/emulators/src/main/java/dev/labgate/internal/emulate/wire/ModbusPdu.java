package dev.labgate.internal.emulate.wire;

import dev.labgate.internal.emulate.wire.ModbusUnit.Answer;
import dev.labgate.internal.emulate.wire.ModbusUnit.Request;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The part of a Modbus frame that TCP and RTU share. No library does it here: the drivers' own
 * would be tested against themselves, and none passes on a coil's value that is neither on nor off.
 */
final class ModbusPdu {
  static final int LONGEST = 253;

  /** Function, address, and a count or a value. */
  static final int USUAL_BYTES = 5;

  private static final int MOST_BITS = 2000;
  private static final int MOST_REGISTERS = 125;
  private static final int EXCEPTION = 0x80;

  private ModbusPdu() {}

  static Request parse(byte[] pdu) {
    int function = pdu[0] & 0xFF;
    Request unusable = new Request(function, 0, 0);
    if (pdu.length < USUAL_BYTES) {
      return unusable;
    }
    ByteBuffer fields = ByteBuffer.wrap(pdu);
    int address = fields.getChar(1);
    int count = fields.getChar(3);
    return switch (function) {
      case ModbusUnit.READ_COILS, ModbusUnit.READ_DISCRETE ->
          count > MOST_BITS ? unusable : new Request(function, address, count);
      case ModbusUnit.READ_HOLDING, ModbusUnit.READ_INPUT ->
          count > MOST_REGISTERS ? unusable : new Request(function, address, count);
      case ModbusUnit.WRITE_COIL, ModbusUnit.WRITE_REGISTER ->
          new Request(function, address, 1, List.of(count));
      case ModbusUnit.WRITE_COILS, ModbusUnit.WRITE_REGISTERS -> {
        boolean bits = function == ModbusUnit.WRITE_COILS;
        int first = USUAL_BYTES + 1;
        if (pdu.length != first + (bits ? (count + 7) / 8 : 2 * count)) {
          yield unusable;
        }
        List<Integer> values = new ArrayList<>();
        for (int i = 0; i < count; i++) {
          values.add(
              bits ? (pdu[first + i / 8] >> (i % 8)) & 1 : (int) fields.getChar(first + 2 * i));
        }
        yield new Request(function, address, count, values);
      }
      default -> unusable;
    };
  }

  /** No bytes for silence. */
  static byte[] reply(byte[] request, Answer answer) {
    if (answer instanceof ModbusUnit.Refusal refusal) {
      return new byte[] {(byte) (request[0] | EXCEPTION), (byte) refusal.code()};
    }
    if (answer instanceof ModbusUnit.Written) {
      return Arrays.copyOf(request, USUAL_BYTES);
    }
    if (!(answer instanceof ModbusUnit.Words read)) {
      return new byte[0];
    }
    List<Integer> words = read.words();
    boolean bits = request[0] <= ModbusUnit.READ_DISCRETE;
    int size = bits ? (words.size() + 7) / 8 : 2 * words.size();
    ByteBuffer reply = ByteBuffer.allocate(2 + size).put(request[0]).put((byte) size);
    for (int i = 0; i < words.size(); i++) {
      if (bits) {
        reply.put(2 + i / 8, (byte) (reply.get(2 + i / 8) | (words.get(i) << (i % 8))));
      } else {
        reply.putShort(words.get(i).shortValue());
      }
    }
    return reply.array();
  }
}
