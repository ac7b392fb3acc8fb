package dev.labgate.interlock;

import static dev.labgate.interlock.Benches.reference;
import static org.assertj.core.api.Assertions.assertThat;

import dev.labgate.api.Quantity;
import dev.labgate.api.bench.Bench;
import dev.labgate.api.bench.Limits;
import dev.labgate.api.bench.Setting;
import java.util.List;
import org.junit.jupiter.api.Test;

class AssessmentTest {
  private static final List<String> USUAL =
      List.of("plate-stuck-on:stirrer", "swapped-bottle", "runaway:stirrer");

  /** The hazards that are open besides those of the reference bench. */
  private static List<String> more(Bench bench) {
    return Interlock.hazards(bench).stream()
        .map(Hazard::name)
        .filter(name -> !USUAL.contains(name))
        .toList();
  }

  @Test
  void theReferenceBenchLacksOnlyWhatNoSoftwareCanGive() {
    assertThat(Interlock.hazards(reference())).map(Hazard::name).isEqualTo(USUAL);
    assertThat(Interlock.assess(reference()).hazards())
        .allMatch(hazard -> hazard.covered() == hazard.fix().isEmpty())
        .map(Hazard::name)
        .doesNotHaveDuplicates();
  }

  @Test
  void anOutputWithNoCutoffIsOpenUnlessItsOwnBoundFits() {
    Bench bare = Benches.without(reference(), "thermostat-cutoff", "acid-cutoff");
    Bench small =
        Benches.set(
            Benches.set(
                Benches.set(bare, Setting.MEDIUM_PH, 7), "acid-pump", Setting.BOTTLE_ML, 10),
            "base-pump",
            Setting.BOTTLE_ML,
            100);

    assertThat(more(bare))
        .containsExactly("stuck-on:thermostat", "wrong-reading:thermostat", "stuck-on:acid-pump");
    assertThat(more(small)).containsExactly("stuck-on:thermostat", "wrong-reading:thermostat");
    assertThat(
            more(
                Benches.set(
                    Benches.limited(small, Quantity.PH, Limits.NONE),
                    "thermostat",
                    Setting.CUTOUT_C,
                    58)))
        .containsExactly("wrong-reading:thermostat");
  }

  @Test
  void aCutOutIsAdvisedOnlyWhereItWouldCoverTheHeater() {
    Bench bare = Benches.without(reference(), "thermostat-cutoff");
    assertThat(fixForStuckHeater(bare)).contains("role: cutoff").doesNotContain("cutout_c");
    assertThat(fixForStuckHeater(Benches.limited(bare, Quantity.PH, Limits.NONE)))
        .contains("cutout_c");
  }

  private static String fixForStuckHeater(Bench bench) {
    return Interlock.hazards(bench).stream()
        .filter(hazard -> hazard.name().equals("stuck-on:thermostat"))
        .findFirst()
        .orElseThrow()
        .fix();
  }

  @Test
  void oneProbeIsEnoughOnlyIfTheFileSaysAllThatMovesThePh() {
    Bench one = Benches.without(reference(), "second-probe");
    Bench stated = Benches.set(one, Setting.MEDIUM_PH, 7);

    assertThat(more(one)).containsExactly("wrong-reading:ph-meter");
    assertThat(more(stated)).isEmpty();
    assertThat(more(Benches.set(stated, Setting.PROCESS_ACID, 1)))
        .containsExactly("process:ph", "wrong-reading:ph-meter");
  }

  @Test
  void aHazardGrowsWithItsCause() {
    assertThat(heat(200)).isGreaterThan(heat(100));
  }

  private static double heat(double watts) {
    return Interlock.hazards(Benches.set(reference(), Setting.PROCESS_HEAT_W, watts)).get(0).size();
  }

  @Test
  void theWorkingRangeIsInsideTheEnvelopeAndNarrowerOnOneProbe() {
    Bench two = Benches.set(reference(), Setting.MEDIUM_PH, 7);
    var range = Interlock.assess(two).workingRange();

    assertThat(range.get(Quantity.TEMPERATURE).max()).isBetween(50.0, 58.0);
    assertThat(range.get(Quantity.PH).max()).isBetween(9.3, 9.85);
    assertThat(range.get(Quantity.STIR)).isEqualTo(Limits.of(100, 761));
    assertThat(
            Interlock.assess(Benches.without(two, "second-probe"))
                .workingRange()
                .get(Quantity.PH)
                .max())
        .isLessThan(range.get(Quantity.PH).max());
  }
}
