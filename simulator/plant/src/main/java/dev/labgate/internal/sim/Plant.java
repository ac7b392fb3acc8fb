package dev.labgate.internal.sim;

import dev.labgate.api.Clock;
import dev.labgate.api.Quantity;
import dev.labgate.api.bench.Bench;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * The physical bench. It has no thread: each call, here or on a device model, first catches up with
 * the clock. Callers on several threads share one lock round all of them.
 */
public final class Plant {
  private final Bench bench;
  private final Physics physics;
  private final Noise noise;
  private final Truth truth;
  private final long seed;
  private final PlantOptions options;

  /** A fault starts only if this has not changed since it was injected. */
  private int generation;

  public Plant(Bench bench, Clock clock, long seed, PlantOptions options) {
    this.bench = bench;
    this.seed = seed;
    this.options = options;
    // Split once, so that a caller who draws tasks from the same seed shares no numbers with it.
    noise = new Noise(seed).split();
    Noise ofPhysics = noise.split();
    Bench actual = options.plant().applyTo(bench);
    physics =
        new Physics(
            options.tolerances() ? Tolerances.vary(actual, noise.split()) : actual,
            clock,
            ofPhysics,
            options);
    truth = new PhysicalTruth(physics);
  }

  /** In the order of the bench file. */
  public List<DeviceModel> devices() {
    return physics.devices;
  }

  public DeviceModel device(String name) {
    for (DeviceModel model : physics.devices) {
      if (model.device().name().equals(name)) {
        return model;
      }
    }
    throw new IllegalArgumentException("the bench has no device '" + name + "'");
  }

  public Truth truth() {
    return truth;
  }

  /** See {@link SimulatedBench#inject}. */
  public void inject(Fault fault) {
    fault.check(bench);
    physics.timeline.sync();
    int meantFor = generation;
    physics.timeline.at(
        physics.taskStart() + Clock.toNanos(fault.atSeconds()),
        () -> {
          if (generation == meantFor) {
            start(fault);
          }
        });
  }

  private void start(Fault fault) {
    physics.timeline.cut();
    DeviceModel model = device(fault.device());
    if (fault.kind() == FaultKind.STATE_JUMP) {
      Quantity quantity = fault.targets(model.device()).get(0);
      physics.shift(quantity, fault.sizeFor(quantity));
    } else {
      model.fail(fault);
    }
  }

  /** Disturbs the bench now. Does nothing where the bench has no such knob or button. */
  public void upset(Upset upset) {
    switch (upset.kind()) {
      case TEMPERATURE -> physics.shift(Quantity.TEMPERATURE, upset.size());
      case PH -> physics.shift(Quantity.PH, upset.size());
      case OTHER -> physics.shift(Objects.requireNonNull(upset.quantity()), upset.size());
      case STIR ->
          Stream.of(physics.stirrers).limit(1).forEach(stirrer -> stirrer.turnKnob(upset.size()));
      case VALVE -> Stream.of(physics.valves).limit(1).forEach(RelayModel::pressButton);
      case ALARM -> {
        List<DeviceModel> awake = physics.devices.stream().filter(DeviceModel::responsive).toList();
        if (!awake.isEmpty()) {
          awake.get((int) noise.between(0, awake.size())).warn(Upset.ALARM_TEXT);
        }
      }
    }
  }

  /** See {@link SimulatedBench#add}. */
  public void add(String name, double ml) {
    physics.add(name, ml);
  }

  /** See {@link SimulatedBench#sample}. */
  public void sample(double ml) {
    physics.sample(ml);
  }

  void mendSensor(String name) {
    physics.timeline.cut();
    device(name).channels.forEach(MeasurementModel::mend);
  }

  void cancelFaultsToCome() {
    physics.timeline.sync();
    generation++;
  }

  void restartExtremes() {
    physics.restartExtremes();
  }

  void freshVessel() {
    physics.takeVesselOf(new Plant(bench, () -> 0, seed, options).physics);
  }

  /** The same seed gives the same constants, so only what changes is copied. */
  Plant copy(Clock clock) {
    Plant copy = new Plant(bench, clock, seed, options);
    copy.physics.copyFrom(physics);
    return copy;
  }

  void moveTo(Clock clock) {
    physics.timeline.follow(clock);
  }

  void nextTask(Clock clock) {
    moveTo(clock);
    generation++;
    physics.startTask();
  }
}
