package dev.labgate.internal.journal;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a person calls a run, to find it by. Plain text, which changes nothing in the run. */
public record RunLabels(@Nullable String sample, Map<String, String> tags) {
  public static final RunLabels NONE = new RunLabels(null, Map.of());
}
