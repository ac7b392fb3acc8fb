package dev.labgate.internal.files;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.labgate.api.bench.Bench;
import dev.labgate.api.bench.Device;
import dev.labgate.api.bench.Setting;
import dev.labgate.api.bench.Settings;
import dev.labgate.api.bench.Species;
import dev.labgate.internal.plant.PlantSpec;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A plant file as read and checked against its bench: the truth that a simulation plays.
 *
 * @param text as it was read, for the journal
 */
public record PlantFile(String file, String text, PlantSpec spec) {
  /** A plant that is just as its bench file says. */
  public static final PlantFile NONE = new PlantFile("", "", PlantSpec.AS_DECLARED);

  /** The file's keys. */
  public record Entry(
      @Key(doc = "The vessel's true figures", or = "", as = BenchFile.Vessel.class) YamlNode vessel,
      @Key(doc = "Weak acids and bases that are not built in", or = "", most = 32)
          Map<String, ChemicalEntries.SpeciesEntry> species,
      @Key(doc = "What the bottles truly hold", or = "", most = 64) Map<String, YamlNode> liquids,
      @Key(doc = "The true figures of the bench's devices", or = "", most = 256)
          Map<String, YamlNode> devices,
      @Key(doc = "What the contents do by themselves", or = "", most = 32, as = ProcessEntry.class)
          List<YamlNode> processes,
      @Key(doc = "A vessel that has been used before") Optional<StartEntry> start) {}

  /** The keys under {@code start}. */
  public record StartEntry(
      @Key(doc = "Of the liquid; the room's unless given", min = -100, max = 400)
          Optional<Double> temperatureC,
      @Key(doc = "Of the bath or plate; the room's unless given", min = -100, max = 400)
          Optional<Double> bathC,
      @Key(doc = "To which strong acid or base has brought the medium", min = 0, max = 14)
          Optional<Double> ph,
      @Key(doc = "At which the stirrer was left running", min = 0, max = 10_000, or = "0")
          double stirRpm) {
    PlantSpec.Start spec() {
      return new PlantSpec.Start(
          temperatureC.orElse(Double.NaN),
          bathC.orElse(Double.NaN),
          ph.orElse(Double.NaN),
          stirRpm);
    }
  }

  /** The plant file at this path, or the shipped plant of this name. */
  public static PlantFile load(String nameOrPath, Bench declared) {
    YamlFile.Source source = YamlFile.source("plants", nameOrPath);
    return parse(source.file(), source.text(), declared);
  }

  /** A plant from text that errors will call {@code file}. */
  public static PlantFile parse(String file, String text, Bench declared) {
    YamlNode top = YamlFile.parse(file, text);
    Entry entry = top.bindFile(1, Entry.class);
    if (declared.settings().text(Setting.RULES).equals("envelope")) {
      throw top.error("a bench with rules: envelope has no physics, so it takes no plant file");
    }
    Map<String, Species> species = ChemicalEntries.species(entry.species);
    Set<String> speciesNames = new LinkedHashSet<>(declared.species().keySet());
    speciesNames.addAll(species.keySet());
    Map<String, Settings> liquids = ChemicalEntries.liquids(entry.liquids, speciesNames);
    Set<String> liquidNames = new LinkedHashSet<>(declared.liquids().keySet());
    liquidNames.addAll(liquids.keySet());
    Map<String, Settings> devices = new LinkedHashMap<>();
    entry.devices.forEach(
        (name, node) -> {
          Device device = device(name, node, declared);
          devices.put(device.name(), figures(device, node, liquidNames));
        });
    PlantSpec spec =
        new PlantSpec(
            BenchFile.vessel(entry.vessel, speciesNames),
            entry.vessel.get("medium").isPresent(),
            species,
            liquids,
            devices,
            ProcessEntry.read(entry.processes),
            entry.start.map(StartEntry::spec).orElse(PlantSpec.Start.FRESH));
    checkWhole(top, spec, declared);
    return new PlantFile(file, text, spec);
  }

  /** The same plant with these keys under {@code start}. Its text is JSON, which is also YAML. */
  public PlantFile starting(ObjectNode start, Bench declared) {
    ObjectNode top =
        given() ? (ObjectNode) json(YamlFile.parse(file, text)) : Json.object().put("format", 1);
    return parse(given() ? file : "a used vessel", top.set("start", start).toString(), declared);
  }

  private static JsonNode json(YamlNode node) {
    if (node.isMap()) {
      ObjectNode map = Json.object();
      node.entries().forEach((key, value) -> map.set(key, json(value)));
      return map;
    }
    return node.isList()
        ? Json.tree(node.items().stream().map(PlantFile::json).toList())
        : node.isEmpty() ? NullNode.getInstance() : TextNode.valueOf(node.text());
  }

  public boolean given() {
    return !text.isEmpty();
  }

  /** Whether a plant file may give this of a device. The other keys say how the bench is wired. */
  public static boolean isFigure(Setting setting) {
    return (setting.isNumber() && setting != Setting.RELAY)
        || List.of(Setting.REAGENT, Setting.LIQUID, Setting.LIMITS_C).contains(setting);
  }

  private static Device device(String name, YamlNode at, Bench declared) {
    List<String> names = declared.devices().stream().map(Device::name).toList();
    return Names.match(name, names)
        .flatMap(declared::device)
        .orElseThrow(() -> at.error("the bench has no such device. " + Names.hint(name, names)));
  }

  private static Settings figures(Device device, YamlNode node, Set<String> liquids) {
    List<Setting> allowed =
        SettingEntries.of(device.role()).stream().filter(PlantFile::isFigure).toList();
    Settings figures = SettingEntries.read(node, allowed, List.of());
    if (figures.has(Setting.LIQUID)) {
      YamlNode liquid = node.require(Setting.LIQUID.key());
      if (liquids.isEmpty()) {
        throw liquid.error("unknown liquid; describe it under 'liquids' at the top of the file");
      }
      figures = figures.with(Setting.LIQUID, liquid.choice(liquids));
    }
    if (figures.has(Setting.MOLAR) && device.with(figures).settings().has(Setting.LIQUID)) {
      throw node.error(
          Setting.MOLAR.key(), "its liquid says how strong it is; change that under 'liquids'");
    }
    return figures;
  }

  private static void checkWhole(YamlNode top, PlantSpec spec, Bench declared) {
    Bench actual = spec.applyTo(declared);
    Set<String> used = new LinkedHashSet<>(declared.liquids().keySet());
    spec.processes().forEach(process -> used.add(process.from()));
    actual.devices().forEach(device -> used.add(device.text(Setting.LIQUID)));
    used.remove("");
    actual
        .liquids()
        .forEach(
            (name, liquid) -> {
              YamlNode at = top.nearest("liquids", name);
              if (!used.contains(name)) {
                throw at.error(
                    "unknown liquid: the bench does not declare it, and no pump or process here names it."
                        + (used.isEmpty() ? "" : " " + Names.hint(name, used)));
              }
              ChemicalEntries.checkLiquid(liquid, at);
            });
    if (actual.number(Setting.VOLUME_ML) > actual.number(Setting.CAPACITY_ML)) {
      throw top.nearest("vessel", "volume_ml")
          .error(
              "the volume is more than the capacity_ml of "
                  + Numbers.plain(actual.number(Setting.CAPACITY_ML)));
    }
  }
}
