package dev.labgate.api;

/** How a command ended. */
public sealed interface Outcome {
  /** The device acknowledged it or read it back. */
  record Confirmed() implements Outcome {}

  /** It certainly had no effect: the device refused it, or it was never sent. */
  record Failed(String reason) implements Outcome {}

  /** It may have had its effect. A dose that ends so counts as delivered. */
  record Unknown(String reason) implements Outcome {}
}
