package dev.labgate.internal.files;

import java.util.List;
import java.util.stream.Stream;

/** How close a run comes to the real bench, in the order in which an agent passes through. */
public enum Stage {
  SIMULATION,
  SHADOW,
  SUPERVISED,
  AUTONOMOUS;

  /** As files and options spell it. */
  public String word() {
    return Names.fold(name());
  }

  /** Whether its commands reach real actuators. */
  public boolean drives() {
    return this == SUPERVISED || this == AUTONOMOUS;
  }

  public static List<String> words() {
    return Stream.of(values()).map(Stage::word).toList();
  }

  public static Stage named(String text) {
    return values()[words().indexOf(Names.choose("stage", text, words()))];
  }
}
