package dev.labgate.internal.emulate.wire;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;

/** The one address on which emulators listen, and the threads that serve it. */
final class Loopback {
  static final String HOST = "127.0.0.1";

  private Loopback() {}

  static InetSocketAddress anyPort() throws UnknownHostException {
    return new InetSocketAddress(InetAddress.getAllByName(HOST)[0], 0);
  }

  static void serve(String name, Runnable loop) {
    Thread thread = new Thread(loop, "emulate-" + name);
    thread.setDaemon(true);
    thread.start();
  }
}
