package dev.labgate.internal.http;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.util.BufferUtil;

/**
 * Tells whether a client that waits for its answer has left. Jetty reads nothing from a connection
 * meanwhile, so it would notice only on writing the answer.
 */
final class WaitingClient {
  private final EndPoint endPoint;
  private final ByteBuffer next = BufferUtil.allocate(1);
  private boolean answered;

  WaitingClient(EndPoint endPoint) {
    this.endPoint = endPoint;
  }

  /** Never blocks. */
  synchronized boolean left() {
    try {
      return answered || !endPoint.isOpen() || (!next.hasRemaining() && endPoint.fill(next) < 0);
    } catch (IOException reset) {
      return true;
    }
  }

  /**
   * If a further request has lost a byte here, the connection closes, and the client repeats it.
   */
  synchronized ApiResponse answer(ApiResponse reply) {
    answered = true;
    return next.hasRemaining() ? reply.with("Connection", "close") : reply;
  }
}
