package dev.labgate.internal.cli;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Serves each connection on a thread, and can cut them all. */
final class LoopbackServer implements AutoCloseable {
  interface Service {
    void serve(Socket client) throws IOException;
  }

  private final ServerSocket server;
  private final Set<Socket> clients = ConcurrentHashMap.newKeySet();

  LoopbackServer(Service service) throws IOException {
    this("127.0.0.1", 0, service);
  }

  private LoopbackServer(String host, int port, Service service) throws IOException {
    server = new ServerSocket(port, 200, InetAddress.getByName(host));
    inBackground(
        server,
        () -> {
          while (true) {
            Socket client = server.accept();
            client.setTcpNoDelay(true);
            clients.add(client);
            inBackground(client, () -> service.serve(client));
          }
        });
  }

  /** Passes bytes between a port of 127.0.0.1 and the same port of another loopback address. */
  static LoopbackServer cable(String host, int port) throws IOException {
    return new LoopbackServer(
        host,
        port,
        client -> {
          try (Socket peer = new Socket(InetAddress.getLoopbackAddress(), port)) {
            peer.setTcpNoDelay(true);
            inBackground(client, () -> peer.getInputStream().transferTo(client.getOutputStream()));
            client.getInputStream().transferTo(peer.getOutputStream());
          }
        });
  }

  static int freePort() throws IOException {
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return free.getLocalPort();
    }
  }

  private interface Work {
    void run() throws IOException;
  }

  private static void inBackground(java.io.Closeable used, Work work) {
    Thread thread =
        new Thread(
            () -> {
              try (used) {
                work.run();
              } catch (IOException e) {
                // The connection was cut.
              }
            },
            "loopback-server");
    thread.setDaemon(true);
    thread.start();
  }

  int port() {
    return server.getLocalPort();
  }

  void cut() throws IOException {
    for (Socket client : List.copyOf(clients)) {
      clients.remove(client);
      client.close();
    }
  }

  @Override
  public void close() throws IOException {
    server.close();
    cut();
  }
}
