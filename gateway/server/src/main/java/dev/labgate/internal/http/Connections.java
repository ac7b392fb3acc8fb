package dev.labgate.internal.http;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.eclipse.jetty.io.Connection;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.io.ssl.SslConnection;

/**
 * Bounds the open connections. The newest may carry a stop, so it is never the one refused: the
 * longest unused one is closed, and one that is serving a token only if all are.
 */
final class Connections implements Connection.Listener {
  private final int most;

  /** Least recently used first; true while it serves a token. */
  private final Map<Connection, Boolean> open = new LinkedHashMap<>(16, 0.75f, true);

  Connections(int most) {
    this.most = most;
  }

  @Override
  public void onOpened(Connection connection) {
    if (connection instanceof SslConnection) {
      return; // The HTTP connection inside it is opened with it, and counted.
    }
    EndPoint evicted = null;
    synchronized (this) {
      if (open.size() >= most) {
        Connection oldest =
            open.entrySet().stream()
                .filter(entry -> !entry.getValue())
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse(open.keySet().iterator().next());
        open.remove(oldest);
        evicted = oldest.getEndPoint();
      }
      open.put(connection, false);
    }
    if (evicted != null) {
      evicted.close(new IOException("too many connections"));
    }
  }

  @Override
  public synchronized void onClosed(Connection connection) {
    open.remove(connection);
  }

  synchronized void serving(Connection connection, boolean serving) {
    open.replace(connection, serving);
  }
}
