package dev.labgate.internal.emulate.wire;

import dev.labgate.api.bench.Link;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** A Modbus TCP gateway with one unit behind it. */
public final class ModbusServer implements Closeable {
  private static final int MAX_CLIENTS = 64;
  private static final int HEADER_BYTES = 7;

  /** What a gateway says of an RS-485 frame that fails its checksum. */
  private static final int NO_VALID_REPLY = 0x0B;

  private final ServerSocket server = new ServerSocket();
  private final Set<Socket> clients = ConcurrentHashMap.newKeySet();
  private final int address;
  private final ModbusUnit unit;

  public ModbusServer(int address, ModbusUnit unit) throws IOException {
    this.address = address;
    this.unit = unit;
    server.bind(Loopback.anyPort());
    Loopback.serve("modbus", this::accept);
  }

  public Link.Plc link() {
    return new Link.Plc("modbus-tcp://" + Loopback.HOST + ":" + server.getLocalPort(), address);
  }

  @Override
  public void close() throws IOException {
    server.close();
    for (Socket client : clients) {
      client.close();
    }
  }

  private void accept() {
    while (!server.isClosed()) {
      try {
        Socket client = server.accept();
        if (clients.size() < MAX_CLIENTS) {
          clients.add(client);
          Loopback.serve("modbus-client", () -> converse(client));
        } else {
          client.close();
        }
      } catch (IOException e) {
        // Closed, which ends the loop, or a client that left at once.
      }
    }
  }

  private void converse(Socket client) {
    try (client) {
      client.setTcpNoDelay(true);
      DataInputStream in = new DataInputStream(new BufferedInputStream(client.getInputStream()));
      while (true) {
        short transaction = in.readShort();
        short protocol = in.readShort();
        int length = in.readUnsignedShort() - 1;
        if (protocol != 0 || length < 1 || length > ModbusPdu.LONGEST) {
          return;
        }
        int addressed = in.readUnsignedByte();
        byte[] request = new byte[length];
        in.readFully(request);
        byte[] reply = addressed == address ? respond(request) : new byte[0];
        if (reply.length > 0) {
          ByteBuffer frame = ByteBuffer.allocate(HEADER_BYTES + reply.length);
          frame.putShort(transaction).putShort(protocol).putShort((short) (reply.length + 1));
          client.getOutputStream().write(frame.put((byte) address).put(reply).array());
        }
      }
    } catch (IOException e) {
      // The client left.
    } finally {
      clients.remove(client);
    }
  }

  private byte[] respond(byte[] request) {
    CompletableFuture<ModbusUnit.Answer> pending = new CompletableFuture<>();
    unit.handle(ModbusPdu.parse(request), pending::complete);
    ModbusUnit.Answer answer = pending.join();
    return ModbusPdu.reply(
        request,
        answer instanceof ModbusUnit.Corrupt ? new ModbusUnit.Refusal(NO_VALID_REPLY) : answer);
  }
}
