package dev.labgate.internal.emulate.device;

import dev.labgate.api.bench.Limits;
import dev.labgate.api.bench.Setting;
import dev.labgate.internal.sim.PumpModel;
import java.util.HashMap;
import java.util.Map;

/**
 * The pumping commands of an NE-1000. It meters by the diameter that it was told, right or wrong.
 */
final class SyringeDrive {
  private static final String DONE = "";
  private static final String NOT_NOW = "?NA";
  private static final String OUT_OF_RANGE = "?OOR";
  private static final Map<String, Double> ML_PER_MIN =
      Map.of("MM", 1.0, "MH", 1 / 60.0, "UM", 1e-3, "UH", 1e-3 / 60);
  private static final Limits DIAMETER_MM = Limits.of(0.1, 50);
  private static final double MICROLITRES_UP_TO_MM = 14;
  private static final double SMALL_SYRINGE_MM = 11.99;
  private static final double LARGE_SYRINGE_MM = 26.59;
  private static final double FASTEST_MM_PER_MIN = 51;
  private static final double LARGEST_NUMBER = 9999;

  private final PumpModel pump;
  private final double trueMm;
  private final Map<String, String> words =
      new HashMap<>(Map.of("DIR", "INF", "PF", "0", "TRG", "FT", "PHN", "1", "FUN", "RAT"));
  private double diameterMm;
  private double rate = 1;
  private String rateUnit = "MM";
  private double volume;
  private String forcedUnit = "";
  private double runMl;
  private double pausedMl;
  private boolean wasRunning;

  SyringeDrive(PumpModel pump) {
    this.pump = pump;
    double stated = pump.device().number(Setting.SYRINGE_MM);
    double flow = pump.device().number(Setting.FLOW_ML_PER_MIN);
    double fitting = flow <= fastest(SMALL_SYRINGE_MM) ? SMALL_SYRINGE_MM : LARGE_SYRINGE_MM;
    trueMm = stated > 0 ? stated : fitting;
    // A bench that states its syringe finds the pump as its last user left it.
    diameterMm = stated > 0 ? SMALL_SYRINGE_MM : fitting;
  }

  String status() {
    return pump.running() ? "I" : pausedMl > 0 ? "P" : "S";
  }

  int stalls() {
    return pump.stalls();
  }

  /** Gives the data or the error that follows the status in the reply. */
  String execute(String command) {
    int split = Math.min(command.length(), command.startsWith("PF") ? 2 : 3);
    String name = command.substring(0, split);
    String value = command.substring(split);
    return switch (name) {
      case "" -> DONE;
      case "VER" -> "NE1000V3.934";
      case "DIA" -> value.isEmpty() ? shown(diameterMm) : diameter(number(value));
      case "RAT" -> value.isEmpty() ? shown(rate) + rateUnit : rate(value);
      case "VOL" -> value.isEmpty() ? shown(volume) + unit() : volume(value);
      case "DIS" ->
          "I" + shown(pump.totalMl() * perMl() % (LARGEST_NUMBER + 1)) + "W0.000" + unit();
      case "CLD" -> clear(value);
      case "RUN" -> run();
      case "STP" -> stop();
      case "DIR" -> word(name, value, "INF|WDR");
      case "PF" -> word(name, value, "[01]");
      case "TRG" -> word(name, value, "[A-Z][A-Z2]");
      case "PHN" -> word(name, value, "\\d{1,2}");
      case "FUN" -> word(name, value, "RAT|STP");
      default -> "?";
    };
  }

  void tick() {
    wasRunning = pump.running();
  }

  /** In power-failure mode, an interrupted program starts again from its beginning. */
  void booted() {
    pausedMl = 0;
    if (wasRunning && "1".equals(words.get("PF"))) {
      run();
    }
  }

  private String word(String name, String value, String allowed) {
    if (value.isEmpty()) {
      return words.getOrDefault(name, "");
    }
    if (!value.matches(allowed)) {
      return OUT_OF_RANGE;
    }
    return whileStopped(() -> words.put(name, value));
  }

  private String diameter(double mm) {
    if (!DIAMETER_MM.contains(mm)) {
      return OUT_OF_RANGE;
    }
    return whileStopped(
        () -> {
          if (mm != diameterMm) {
            pump.clearTotal();
            forcedUnit = "";
          }
          diameterMm = mm;
        });
  }

  private String rate(String value) {
    String digits = value.replaceFirst("[MU][MH]$", "");
    String unit = digits.equals(value) ? rateUnit : value.substring(digits.length());
    if (pump.running() && !digits.equals(value)) {
      return NOT_NOW;
    }
    double wanted = number(digits);
    if (!(wanted > 0 && wanted * ML_PER_MIN.getOrDefault(unit, 1.0) <= fastest(diameterMm))) {
      return OUT_OF_RANGE;
    }
    rate = wanted;
    rateUnit = unit;
    if (pump.running()) {
      drive(runMl - pump.lastRunMl());
    }
    return DONE;
  }

  private String volume(String value) {
    if (value.matches("[MU]L")) {
      return whileStopped(() -> forcedUnit = value);
    }
    return Double.isNaN(number(value)) ? OUT_OF_RANGE : whileStopped(() -> volume = number(value));
  }

  private String clear(String which) {
    if (!which.matches("INF|WDR")) {
      return OUT_OF_RANGE;
    }
    return whileStopped(which.equals("INF") ? pump::clearTotal : () -> {});
  }

  /** A volume of 0 runs until stopped. The plant cannot withdraw. */
  private String run() {
    if (pump.running() || !"INF".equals(words.get("DIR"))) {
      return NOT_NOW;
    }
    drive(pausedMl > 0 ? pausedMl : volume > 0 ? volume / perMl() : Double.POSITIVE_INFINITY);
    pausedMl = 0;
    return DONE;
  }

  private void drive(double ml) {
    double trueShare = (trueMm * trueMm) / (diameterMm * diameterMm);
    runMl = ml;
    pump.correct(trueShare);
    pump.setFlow(rate * ML_PER_MIN.getOrDefault(rateUnit, 1.0) * trueShare);
    pump.run(ml);
  }

  /** The first one only pauses. */
  private String stop() {
    if (pump.running()) {
      pump.stop();
      pausedMl = runMl - pump.lastRunMl();
      return DONE;
    }
    boolean paused = pausedMl > 0;
    pausedMl = 0;
    return paused ? DONE : NOT_NOW;
  }

  /** Changing a setting ends a pause. */
  private String whileStopped(Runnable change) {
    if (pump.running()) {
      return NOT_NOW;
    }
    pausedMl = 0;
    change.run();
    return DONE;
  }

  private String unit() {
    return !forcedUnit.isEmpty() ? forcedUnit : diameterMm <= MICROLITRES_UP_TO_MM ? "UL" : "ML";
  }

  private double perMl() {
    return unit().equals("UL") ? 1000 : 1;
  }

  private static double fastest(double mm) {
    return Math.PI * mm * mm / 4 * FASTEST_MM_PER_MIN / 1000;
  }

  /** At most four digits, and three of them after the point. */
  private static double number(String text) {
    boolean fits = text.matches("\\d*\\.?\\d{0,3}") && text.replace(".", "").length() <= 4;
    return fits ? Decimals.parse(text) : Double.NaN;
  }

  private static String shown(double value) {
    int places = value < 9.9995 ? 3 : value < 99.995 ? 2 : value < 999.95 ? 1 : 0;
    return Decimals.fixed(value, places) + (places == 0 ? "." : "");
  }
}
