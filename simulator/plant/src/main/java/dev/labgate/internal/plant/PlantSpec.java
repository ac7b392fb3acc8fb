package dev.labgate.internal.plant;

import dev.labgate.api.bench.Bench;
import dev.labgate.api.bench.Settings;
import dev.labgate.api.bench.Species;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What a plant file says: where the simulated bench is not as its bench file declares it.
 *
 * @param vessel figures that replace the declared ones
 * @param replacesMedium whether the declared medium goes altogether
 * @param liquids by name, figures that replace the declared ones
 * @param devices the same
 */
public record PlantSpec(
    Settings vessel,
    boolean replacesMedium,
    Map<String, Species> species,
    Map<String, Settings> liquids,
    Map<String, Settings> devices,
    List<ProcessSpec> processes,
    Start start) {
  /** A vessel that has been used. What is NaN is as in a fresh one. */
  public record Start(double liquidC, double bathC, double ph, double stirRpm) {
    public static final Start FRESH = new Start(Double.NaN, Double.NaN, Double.NaN, 0);
  }

  /** With a fresh vessel. */
  public PlantSpec(
      Settings vessel,
      boolean replacesMedium,
      Map<String, Species> species,
      Map<String, Settings> liquids,
      Map<String, Settings> devices,
      List<ProcessSpec> processes) {
    this(vessel, replacesMedium, species, liquids, devices, processes, Start.FRESH);
  }

  public static final PlantSpec AS_DECLARED =
      new PlantSpec(Settings.NONE, false, Map.of(), Map.of(), Map.of(), List.of());

  /** The bench as it truly is. */
  public Bench applyTo(Bench declared) {
    if (equals(AS_DECLARED)) {
      return declared;
    }
    Map<String, Species> allSpecies = new LinkedHashMap<>(declared.species());
    allSpecies.putAll(species);
    Map<String, Settings> allLiquids = new LinkedHashMap<>(declared.liquids());
    liquids.forEach((name, figures) -> allLiquids.merge(name, figures, Settings::and));
    Settings kept = replacesMedium ? declared.settings().withoutMedium() : declared.settings();
    return declared
        .withSettings(kept.and(vessel))
        .withChemicals(allSpecies, allLiquids)
        .withDevices(device -> device.with(devices.getOrDefault(device.name(), Settings.NONE)));
  }

  /** See {@link ProcessSpec.Culture#klaPerH}. */
  public double klaPerH() {
    for (ProcessSpec process : processes) {
      if (process instanceof ProcessSpec.Culture culture) {
        return culture.klaPerH();
      }
    }
    return ProcessSpec.Culture.USUAL_KLA_PER_H;
  }
}
