package dev.labgate.internal.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.charset.StandardCharsets;

/** The far end of a server's pipes. JSON is written with ' for ". */
final class Client {
  private static final JsonMapper JSON = new JsonMapper();

  final InputStream serverIn;
  final OutputStream serverOut;
  private final OutputStream requests;
  private final BufferedReader answers;
  private int id;

  Client() throws IOException {
    Pipe up = Pipe.open();
    Pipe down = Pipe.open();
    serverIn = Channels.newInputStream(up.source());
    serverOut = Channels.newOutputStream(down.sink());
    requests = Channels.newOutputStream(up.sink());
    answers =
        new BufferedReader(
            new InputStreamReader(Channels.newInputStream(down.source()), StandardCharsets.UTF_8));
  }

  static JsonNode json(String text) throws IOException {
    return JSON.readTree(text.replace('\'', '"'));
  }

  void shakeHands() throws IOException {
    ask(
        "initialize",
        "{'protocolVersion':'2025-06-18','capabilities':{},'clientInfo':{'name':'t','version':'1'}}");
    next();
    send("{'jsonrpc':'2.0','method':'notifications/initialized'}");
  }

  void send(String line) throws IOException {
    requests.write((line.replace('\'', '"') + "\n").getBytes(StandardCharsets.UTF_8));
  }

  void ask(String method, String params) throws IOException {
    send("{'jsonrpc':'2.0','id':" + ++id + ",'method':'" + method + "','params':" + params + "}");
  }

  JsonNode next() throws IOException {
    return JSON.readTree(answers.readLine());
  }

  JsonNode result(String tool, String arguments) throws IOException {
    ask("tools/call", "{'name':'" + tool + "','arguments':" + arguments + "}");
    return next().path("result");
  }

  JsonNode call(String tool, String arguments) throws IOException {
    return result(tool, arguments).path("structuredContent");
  }

  void leave() throws IOException {
    requests.close();
  }

  void stopListening() throws IOException {
    answers.close();
  }
}
