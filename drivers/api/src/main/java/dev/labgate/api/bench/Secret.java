package dev.labgate.api.bench;

/** A password that stays out of every log and report. */
public record Secret(String reveal) {
  @Override
  public String toString() {
    return "(secret)";
  }
}
