package dev.labgate.api.bench;

/** A serial line's format. */
public record LineSettings(int baud, int dataBits, Parity parity, int stopBits, boolean rtsCts) {
  /** The parity bit. */
  public enum Parity {
    NONE,
    EVEN,
    ODD
  }
}
