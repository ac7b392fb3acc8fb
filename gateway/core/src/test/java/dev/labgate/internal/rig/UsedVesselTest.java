package dev.labgate.internal.rig;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.labgate.api.bench.Bench;
import dev.labgate.internal.agent.Decision;
import dev.labgate.internal.agent.Observation;
import dev.labgate.internal.agent.Target;
import dev.labgate.internal.files.BenchFile;
import dev.labgate.internal.files.BenchWriter;
import dev.labgate.internal.files.Json;
import dev.labgate.internal.files.PlantFile;
import dev.labgate.internal.loop.Plan;
import dev.labgate.internal.plant.PlantSpec;
import dev.labgate.internal.sim.PlantOptions;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UsedVesselTest {
  private static final ObjectNode START =
      Json.object().put("temperature_c", 33).put("bath_c", 34).put("ph", 6.5).put("stir_rpm", 250);

  @ParameterizedTest
  // The hotplate's motor is behind its cutoff, which is open at the start.
  @CsvSource({"reference, 250", "titration, 250", "hotplate, 0"})
  void theAgentFirstSeesThePlantsStart(String name, double rpm) {
    Bench bench = BenchFile.load(name).bench();
    List<Observation> seen = new ArrayList<>();
    new Rig(bench, 1, PlantOptions.of(PlantFile.NONE.starting(START, bench).spec()))
        .run(
            now -> {
              seen.add(now);
              return Decision.WAIT;
            },
            new Plan(Target.NONE).maxTimeS(10));
    assertThat(seen.get(0).state().temperatureC()).isCloseTo(33, within(0.3));
    assertThat(seen.get(0).drive().bathC()).isCloseTo(34, within(0.5));
    assertThat(seen.get(0).state().stirRpm()).isCloseTo(rpm, within(10.0));
  }

  @ParameterizedTest
  @ValueSource(strings = {"fed-batch", "enzyme", "unknown-acid"})
  void aPlantKeepsAllElseThatItSays(String name) {
    Bench bench = BenchFile.load(name).bench();
    PlantFile plant = PlantFile.load(name, bench);
    PlantSpec used = plant.starting(START, bench).starting(START, bench).spec();
    assertThat(used.processes()).isEqualTo(plant.spec().processes());
    assertThat(BenchWriter.toYaml(used.applyTo(bench)))
        .isEqualTo(BenchWriter.toYaml(plant.spec().applyTo(bench)));
    assertThat(new Rig(bench, 1, PlantOptions.of(used)).simulator().truth().ph())
        .isCloseTo(6.5, within(0.01));
  }
}
