package dev.labgate.internal.journal;

import java.io.ByteArrayOutputStream;
import java.util.zip.Deflater;

/** How the journal compresses. */
public final class Zlib {
  private static final int LEVEL = 4;

  private Zlib() {}

  public static byte[] pack(byte[] plain) {
    Deflater deflater = new Deflater(LEVEL);
    deflater.setInput(plain);
    deflater.finish();
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    byte[] buffer = new byte[8192];
    while (!deflater.finished()) {
      packed.write(buffer, 0, deflater.deflate(buffer));
    }
    deflater.end();
    return packed.toByteArray();
  }
}
