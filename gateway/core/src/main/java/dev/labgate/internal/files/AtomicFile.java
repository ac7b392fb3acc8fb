package dev.labgate.internal.files;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.AclEntry;
import java.nio.file.attribute.AclEntryPermission;
import java.nio.file.attribute.AclEntryType;
import java.nio.file.attribute.AclFileAttributeView;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.EnumSet;
import java.util.List;
import java.util.UUID;

/** Replaces a file so that a crash or a power cut leaves the old text or the new, never a part. */
public final class AtomicFile {
  private AtomicFile() {}

  /** Creates the file's folder if need be. */
  public static void write(Path file, String text) throws IOException {
    replace(file, text, Files.createFile(folder(file).resolve("." + UUID.randomUUID() + ".tmp")));
  }

  /** Like {@link #write}, but at no moment can another user read the text. */
  public static void writePrivate(Path file, String text) throws IOException {
    Path draft =
        Files.createTempFile(folder(file), ".", ".tmp"); // Mode 600, where there are modes.
    restrictAcl(draft);
    replace(file, text, draft);
  }

  /** The file's folder, made if need be. */
  public static Path folder(Path file) throws IOException {
    Path folder = file.toAbsolutePath().resolveSibling("");
    // Java 17 cannot "create" a folder that exists as a symbolic link.
    return Files.isDirectory(folder) ? folder : Files.createDirectories(folder);
  }

  private static void replace(Path file, String text, Path draft) throws IOException {
    try {
      try (FileChannel channel = FileChannel.open(draft, StandardOpenOption.WRITE)) {
        ByteBuffer bytes = StandardCharsets.UTF_8.encode(text);
        while (bytes.hasRemaining()) {
          channel.write(bytes);
        }
        channel.force(true);
      }
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
    syncFolderOf(draft);
  }

  /** Makes a file's new name outlast a power cut. */
  public static void syncFolderOf(Path file) {
    try (FileChannel directory = FileChannel.open(file.resolveSibling("."))) {
      directory.force(true);
    } catch (IOException e) {
      // Not every system can sync a directory. The file itself is whole.
    }
  }

  private static void restrictAcl(Path file) throws IOException {
    AclFileAttributeView acl = Files.getFileAttributeView(file, AclFileAttributeView.class);
    if (acl != null && Files.getFileAttributeView(file, PosixFileAttributeView.class) == null) {
      acl.setAcl(
          List.of(
              AclEntry.newBuilder()
                  .setType(AclEntryType.ALLOW)
                  .setPrincipal(acl.getOwner())
                  .setPermissions(EnumSet.allOf(AclEntryPermission.class))
                  .build()));
    }
  }
}
