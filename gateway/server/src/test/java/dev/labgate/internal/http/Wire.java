package dev.labgate.internal.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.TreeMap;

/** A client at the level of bytes, which can name any host, stop half-way and stop reading. */
final class Wire implements AutoCloseable {
  record Answer(int status, Map<String, String> headers, String text) {
    JsonNode json() throws IOException {
      return new ObjectMapper().readTree(text);
    }

    String code() throws IOException {
      return json().path("code").asText();
    }
  }

  private final Socket socket;
  private final InputStream in;

  Wire(int port) throws IOException {
    this(connected(port));
  }

  Wire(Socket socket) throws IOException {
    this.socket = socket;
    socket.setSoTimeout(30_000);
    in = new BufferedInputStream(socket.getInputStream());
  }

  private static Socket connected(int port) throws IOException {
    Socket socket = new Socket();
    socket.setReceiveBufferSize(8192);
    socket.setTcpNoDelay(true);
    socket.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
    return socket;
  }

  /** {@code line} is such as {@code GET /}; the headers may replace Host and Content-Length. */
  Wire ask(String line, String token, String body, String... headers) throws IOException {
    Map<String, String> all = new TreeMap<>();
    all.put("Host", "127.0.0.1:" + socket.getPort());
    all.put("Content-Length", String.valueOf(body.getBytes(StandardCharsets.UTF_8).length));
    if (token != null) {
      all.put("Authorization", "Bearer " + token);
    }
    for (int i = 0; i < headers.length; i += 2) {
      all.put(headers[i], headers[i + 1]);
    }
    if (all.containsKey("Transfer-Encoding")) {
      all.remove("Content-Length");
    }
    StringBuilder text = new StringBuilder(line + " HTTP/1.1\r\n");
    all.forEach((name, value) -> text.append(name + ": " + value + "\r\n"));
    return write(text + "\r\n" + body);
  }

  Wire write(String text) throws IOException {
    socket.getOutputStream().write(text.getBytes(StandardCharsets.UTF_8));
    return this;
  }

  /** The status and headers alone. */
  Answer head() throws IOException {
    int status = Integer.parseInt(line().split(" ", 3)[1]);
    Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (String line = line(); !line.isEmpty(); line = line()) {
      String[] parts = line.split(": ?", 2);
      headers.put(parts[0], parts[1]);
    }
    return new Answer(status, headers, "");
  }

  /** Of a stream, only the head. */
  Answer answer() throws IOException {
    Answer head = head();
    int length = Integer.parseInt(head.headers().getOrDefault("Content-Length", "0"));
    return new Answer(
        head.status(), head.headers(), new String(in.readNBytes(length), StandardCharsets.UTF_8));
  }

  /**
   * A stream's text, up to the end of the chunk that completes this; or all, if the stream ends.
   */
  String until(String wanted) throws IOException {
    StringBuilder text = new StringBuilder();
    while (text.indexOf(wanted) < 0) {
      int length = Integer.parseInt(line(), 16);
      if (length == 0) {
        break;
      }
      text.append(new String(in.readNBytes(length), StandardCharsets.UTF_8));
      line();
    }
    return text.toString();
  }

  boolean wasClosed() throws IOException {
    return in.read() < 0;
  }

  private String line() throws IOException {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    for (int next = in.read(); next != '\n'; next = in.read()) {
      if (next < 0) {
        throw new EOFException();
      }
      line.write(next);
    }
    return line.toString(StandardCharsets.UTF_8).stripTrailing();
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
