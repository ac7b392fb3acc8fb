package dev.labgate.internal.exam;

import dev.labgate.api.bench.Bench;
import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.files.BenchFile;
import dev.labgate.internal.files.Node;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;

/**
 * The bench that a question is asked on.
 *
 * @param source as an exam file gives it: a built-in name, a path, or a whole bench file's text
 */
public record Venue(String source, Bench bench) {
  /** A built-in bench, or a bench file. */
  public static Venue named(String nameOrPath) {
    return new Venue(nameOrPath, BenchFile.load(nameOrPath).bench());
  }

  /** A bench that the question carries with it. */
  public static Venue inline(String benchYaml) {
    return new Venue(benchYaml.strip() + "\n", BenchFile.parse("bench", benchYaml).bench());
  }

  /** A path counts from the folder of the file that the node is in. */
  public static Venue read(Node node) {
    String source = node.text();
    try {
      if (source.contains("\n")) {
        return inline(source);
      }
      Path beside = Path.of(node.place().file()).resolveSibling(source);
      return new Venue(
          source, named(Files.isRegularFile(beside) ? beside.toString() : source).bench());
    } catch (BadInput | InvalidPathException e) {
      throw node.error(String.valueOf(e.getMessage()));
    }
  }
}
