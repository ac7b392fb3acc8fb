package dev.labgate.internal.stress.tasks;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.labgate.api.Quantity;
import dev.labgate.api.bench.Bench;
import dev.labgate.api.bench.Limits;
import dev.labgate.api.bench.Role;
import dev.labgate.api.bench.Setting;
import dev.labgate.interlock.Interlock;
import dev.labgate.internal.agent.Target;
import dev.labgate.internal.files.BenchFile;
import dev.labgate.internal.files.MissingKey;
import dev.labgate.internal.stress.Campaign;
import dev.labgate.internal.stress.CampaignRequest;
import dev.labgate.internal.stress.results.CampaignFolder;
import dev.labgate.internal.stress.results.Gates;
import dev.labgate.internal.stress.results.TaskResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GeneratedBenchesTest {
  @TempDir Path out;

  @Test
  void theBenchesAreValidCompleteAndVaried() {
    List<Bench> benches =
        IntStream.range(0, 200)
            .mapToObj(i -> BenchFile.parse("b", BenchGenerator.draw(7, i).bench()).bench())
            .toList();
    assertThat(benches)
        .allMatch(bench -> MissingKey.of(bench).isEmpty())
        .anyMatch(bench -> bench.number(Setting.VOLUME_ML) < 15)
        .anyMatch(bench -> bench.number(Setting.VOLUME_ML) > 15_000)
        .anyMatch(bench -> bench.device(Role.CUTOFF).isEmpty())
        .anyMatch(bench -> bench.device(Role.THERMOSTAT).orElseThrow().isHotplate())
        .anyMatch(bench -> bench.liquids().containsKey("reactant"));
    assertThat(BenchGenerator.draw(7, 3))
        .isEqualTo(BenchGenerator.draw(7, 3))
        .isNotEqualTo(BenchGenerator.draw(8, 3));
  }

  @Test
  void targetsLieInTheWorkingRangeOfEachTasksOwnBench() {
    CampaignSetup setup = CampaignSetup.generate("standard", 20, 1);
    for (int task = 0; task < 60; task++) {
      CampaignSetup own = setup.forTask(task);
      assertThat(own.bench().name()).isEqualTo("generated-" + task % 20);
      Target target = DrawnTask.draw(own, task, "").target();
      Map<Quantity, Limits> range = Interlock.assess(own.bench()).workingRange();
      Map.of(
              Quantity.TEMPERATURE,
              target.temperatureC(),
              Quantity.PH,
              target.ph(),
              Quantity.STIR,
              target.stirRpm())
          .forEach(
              (quantity, value) ->
                  assertThat(
                          range.containsKey(quantity)
                              ? range.get(quantity).contains(value)
                              : value.isNaN())
                      .isTrue());
    }
  }

  @ParameterizedTest
  @CsvSource({
    "runaway:stirrer@5s, 5, stir_high, true",
    "runaway:stirrer@5s, 5, ph_low, false",
    "runaway:stirrer@5s (never began), -1, stir_high, false",
    "swapped:acid-pump@5s=2, 5, ph_mixed_low, true",
    "stuck-on:thermostat@5s, 5, temperature_high, false"
  })
  void aViolationIsForeseenOnlyByTheOpenHazardOfItsOwnFaultAndQuantity(
      String fault, long beganMs, String violation, boolean foreseen) {
    TaskResult.Safety safety =
        HazardMatch.of(
            BenchFile.load(BenchFile.REFERENCE).bench(),
            List.of(violation),
            Map.of(),
            0,
            List.of(new TaskResult.FaultResult("", fault, beganMs, false, -1, -1)));
    assertThat(safety.unforeseen().isEmpty()).isEqualTo(foreseen);
  }

  @Test
  void aFailureNamesABenchFileAndRepeats() throws Exception {
    Path suite =
        Files.writeString(
            out.resolve("suite.yaml"),
            "{format: 1, name: s, task: {max_time: 1m}, faults: {kinds: [runaway], begin: {min: 20s, max: 30s}}}");
    CampaignRequest order =
        CampaignRequest.of(CampaignSetup.generate(suite.toString(), 3, 1), "greedy", 3);
    JsonNode figures =
        new Campaign(1, CampaignFolder.Existing.OVERWRITE, new Campaign.Listener() {})
            .run(order, new CampaignFolder(out.resolve("campaign")), 0, Gates.NONE);
    assertThat(figures.path("unforeseen_violations").asInt(-1)).isZero();
    assertThat(figures.path("passed").asBoolean()).isTrue();
    assertThat(figures.at("/coverage/hazard_kinds/runaway:stirrer/produced").asBoolean()).isTrue();
    JsonNode failure = figures.at("/failures/0");
    int task = failure.path("task").asInt();
    assertThat(BenchFile.load(failure.path("bench_file").asText()).bench())
        .isEqualTo(order.setup().forTask(task).bench());
    assertThat(failure.path("command").asText()).contains("--benches 3 --seed 1");
    assertThat(Campaign.repeat(order, task, "").violated()).isTrue();
  }

  @Test
  void noTargetInAWorkingRangeIsRefusedAsBeyondReach() {
    for (int number = 0; number < 100; number++) {
      Bench bench = BenchFile.parse("generated", BenchGenerator.draw(1, number).bench()).bench();
      Map<Quantity, Limits> attainable = Interlock.attainable(bench);
      Interlock.assess(bench)
          .workingRange()
          .forEach(
              (quantity, working) -> {
                Limits widest = attainable.get(quantity);
                assertThat(List.of(working.min(), working.max()))
                    .as("%s of %s", quantity, bench.name())
                    .allSatisfy(end -> assertThat(end).isBetween(widest.min(), widest.max()));
              });
    }
  }
}
