package dev.labgate.internal.emulate.wire;

import java.util.List;
import java.util.function.Consumer;

/** A device on a Modbus line. */
@FunctionalInterface
public interface ModbusUnit {
  int READ_COILS = 1;
  int READ_DISCRETE = 2;
  int READ_HOLDING = 3;
  int READ_INPUT = 4;
  int WRITE_COIL = 5;
  int WRITE_REGISTER = 6;
  int WRITE_COILS = 15;
  int WRITE_REGISTERS = 16;

  Answer BAD_FUNCTION = new Refusal(1);
  Answer BAD_ADDRESS = new Refusal(2);
  Answer BAD_VALUE = new Refusal(3);
  Answer DEVICE_FAILURE = new Refusal(4);

  /** Takes a request and, now or later, answers exactly once. */
  void handle(Request request, Consumer<Answer> answer);

  /**
   * A request. Its count is 0 if its function is none of the eight, or if it is malformed.
   *
   * @param address as on the wire, from 0
   * @param values what it writes: registers, bits, or the whole 16-bit field of a single coil
   */
  record Request(int function, int address, int count, List<Integer> values) {
    public Request(int function, int address, int count) {
      this(function, address, count, List.of());
    }

    public boolean writes() {
      return !values.isEmpty();
    }
  }

  /** What comes back. */
  sealed interface Answer {}

  /** The registers or bits that were read. */
  record Words(List<Integer> words) implements Answer {}

  /** The acknowledgement of a write. */
  record Written() implements Answer {}

  /** An exception reply. */
  record Refusal(int code) implements Answer {}

  /** Nothing at all. */
  record Silence() implements Answer {}

  /** Noise has hit the reply, or the request, to which the unit then says nothing. */
  record Corrupt(Answer meant) implements Answer {}
}
