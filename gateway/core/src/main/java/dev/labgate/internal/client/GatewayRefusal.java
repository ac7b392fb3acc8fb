package dev.labgate.internal.client;

/** An error of the HTTP API, with the gateway's own sentence. */
public final class GatewayRefusal extends RuntimeException {
  private final int status;

  GatewayRefusal(int status, String message) {
    super(message);
    this.status = status;
  }

  /** HTTP's. */
  public int status() {
    return status;
  }
}
