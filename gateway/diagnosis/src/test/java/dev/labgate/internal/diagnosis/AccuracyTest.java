package dev.labgate.internal.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.labgate.internal.journal.Journal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The share of failed runs whose layer is named rightly. Properties: {@code diagnose.runs} for each
 * layer, {@code diagnose.series} of seeds, and {@code diagnose.data} to keep the journals in.
 */
class AccuracyTest {
  private static final int RUNS = Integer.getInteger("diagnose.runs", 2);

  /** The diagnoser was tuned on series 1 and 2. */
  private static final long SERIES = Long.getLong("diagnose.series", 1);

  @Test
  void namesTheLayerOfNineInTenFailedRunsAndOfThreeInFourFromEachLayer(@TempDir Path dir) {
    List<String> columns = new ArrayList<>(Stream.of(Layer.values()).map(Layer::key).toList());
    columns.add("cannot-tell");
    Map<Layer, List<String>> answers = new EnumMap<>(Layer.class);
    Map<String, Integer> misses = new TreeMap<>();
    try (Journal journal =
        Journal.open(Path.of(System.getProperty("diagnose.data", dir.toString())))) {
      for (Layer layer : Layer.values()) {
        for (int number = 0; number < RUNS; number++) {
          String id = FailedRuns.record(journal, SERIES, layer, number);
          Diagnosis diagnosis = Diagnoser.of(FailedRuns.stripped(journal, id), "run", "");
          assertThat(diagnosis.outcome()).isIn("failed", "tripped");
          String answer = diagnosis.layer().map(Layer::key).orElse("cannot-tell");
          answers.computeIfAbsent(layer, key -> new ArrayList<>()).add(answer);
          if (!answer.equals(layer.key())) {
            String cause = layer.key() + ", " + FailedRuns.cause(layer, number).name();
            misses.merge(cause + " -> " + diagnosis.cause(), 1, Integer::sum);
          }
        }
      }
    }
    System.out.println("Cause | " + String.join(" | ", columns));
    answers.forEach(
        (layer, given) ->
            System.out.println(
                columns.stream()
                    .map(column -> " | " + Collections.frequency(given, column))
                    .collect(Collectors.joining("", layer.key(), ""))));
    misses.forEach((miss, count) -> System.out.println(count + " x " + miss));

    int wrong = misses.values().stream().mapToInt(count -> count).sum();
    assertThat(10 * wrong).as("ten times the misses").isLessThanOrEqualTo(RUNS * answers.size());
    answers.forEach(
        (layer, given) ->
            assertThat(4 * Collections.frequency(given, layer.key()))
                .as("four times the hits of %s", layer)
                .isGreaterThanOrEqualTo(3 * RUNS));
  }
}
