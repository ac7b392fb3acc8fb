package dev.labgate.internal.journal.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.labgate.internal.files.Json;
import dev.labgate.internal.inventory.Dosed;
import dev.labgate.internal.recipe.ParameterValue;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OwnResultsTest {
  private static JsonNode of(String end) throws IOException {
    return OwnResults.of(
        Json.MAPPER.readTree(end.replace('\'', '"')), () -> Dosed.inFull(Map.of("base", 15.0)));
  }

  @Test
  void theRateIsTheHoldsThoughTheWarmUpWasLonger() throws IOException {
    JsonNode results =
        of(
            "{'recipe': {'steps': [{'step': '1', 'duration_s': 900, 'rate_umol_per_min': {'base': 9}},"
                + " {'step': '2', 'duration_s': 120, 'in_band_asked': 0.9, 'rate_umol_per_min': {'base': 2}}]}}");

    assertThat(results.path("rate_umol_per_min.base").asInt()).isEqualTo(2);
  }

  @Test
  void whatReleaseOneChargedIsNotTakenForDelivered() throws IOException {
    assertThat(of("{'dosed_ml': {'base': 50}}").path("dosed_ml.base").asInt()).isEqualTo(15);
    assertThat(
            of("{'dosed_ml': {'base': 40}, 'charged_ml': {'base': 50}}")
                .path("dosed_ml.base")
                .asInt())
        .isEqualTo(40);
  }

  @ParameterizedTest
  @CsvSource({"37C, 37, °C", "0.5 K, 0.5, K", "1 °F, 1, °F"})
  void aParameterThatMayBeABandIsNotMovedToAnotherZero(String typed, double number, String unit) {
    assertThat(ParameterValue.of(typed)).contains(new ParameterValue(number, unit));
  }
}
