package dev.labgate.internal.diagnosis;

import dev.labgate.api.bench.Device;
import dev.labgate.internal.sim.Fault;
import dev.labgate.internal.sim.FaultKind;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** One way to break one layer. Its size, time and device come from the trial's random numbers. */
record Cause(Layer layer, String name, Consumer<Trial> breaks) {
  static List<Cause> of(Layer layer) {
    return switch (layer) {
      case SENSOR -> faults(layer, "frozen offset drift jump noisy error-value out-of-liquid");
      // A run lives through a reboot, so that is no cause.
      case LINK -> faults(layer, "timeout lost late garbled");
      case ACTUATOR ->
          faults(layer, "bias jammed runaway stuck stuck-on blocked empty wrong-reagent");
      case ESTIMATE -> EstimateBugs.all();
      case AGENT -> AgentBugs.all();
      case MODEL_REPLY -> ReplyFlaws.all();
      case INTERLOCK -> BenchMistakes.ofTheInterlock();
      case CONFIGURATION -> BenchMistakes.ofTheFile();
    };
  }

  Trial on(long seed) {
    Trial trial = new Trial(seed);
    breaks.accept(trial);
    return trial;
  }

  /** The simulator's own, on any device, at the sizes that campaigns draw. */
  private static List<Cause> faults(Layer layer, String kinds) {
    return Stream.of(kinds.split(" "))
        .map(name -> new Cause(layer, name, trial -> inject(FaultKind.parse(name), trial)))
        .toList();
  }

  private static void inject(FaultKind kind, Trial trial) {
    List<Device> devices = kind.devices(trial.plant);
    Device device = devices.get(trial.random.nextInt(devices.size()));
    trial.faults.add(Fault.draw(kind, device, trial.onsetS, trial.random));
  }
}
