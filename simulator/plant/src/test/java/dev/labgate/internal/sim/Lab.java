package dev.labgate.internal.sim;

import static org.assertj.core.api.Assertions.assertThat;

import dev.labgate.api.Clock;
import dev.labgate.api.Command;
import dev.labgate.api.Outcome;
import dev.labgate.api.Poll;
import dev.labgate.api.Quantity;
import dev.labgate.api.Reading;
import dev.labgate.api.bench.Bench;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** A simulated bench that a test works by hand, waiting for each reply. */
final class Lab {
  static final PlantOptions STEADY = PlantOptions.DEFAULT.withDrift(false);

  final VirtualScheduler scheduler = new VirtualScheduler();
  final SimulatedBench bench;
  final Truth truth;

  Lab(Bench described, long seed, PlantOptions options) {
    bench = SimulatedBench.of(described, scheduler, seed, options);
    truth = bench.truth();
  }

  Lab(Bench described) {
    this(described, 1, STEADY);
  }

  /** The reference bench without cutoffs, turning at 300 rpm. */
  static Lab stirred() {
    return new Lab(Benches.withoutCutoffs()).stir();
  }

  Lab stir() {
    send("stirrer", new Command.SetStir(300));
    return pass(5);
  }

  Lab pass(double seconds) {
    scheduler.runFor(seconds);
    return this;
  }

  /** Starts a fault now, from {@code KIND:DEVICE} or {@code KIND:DEVICE=SIZE}. */
  Lab fail(String fault) {
    bench.inject(Fault.parse(fault.replaceFirst("=|$", "@0s$0")));
    return this;
  }

  Outcome send(String device, Command command) {
    return await(done -> bench.connections().get(device).actuator().send(command, done));
  }

  Lab heatTo(double celsius) {
    send("thermostat", new Command.SetTemperature(celsius));
    return this;
  }

  /** Doses, and waits until a stirred vessel and its probes have followed. */
  Lab dose(String reagent, double ml) {
    send(reagent + "-pump", new Command.Dose(ml));
    return pass(ml + 90);
  }

  Poll poll(String device) {
    return await(bench.connections().get(device).sensor()::read);
  }

  List<Reading> readings(String device) {
    return ((Poll.Answered) poll(device)).readings();
  }

  double read(String device, Quantity quantity) {
    return readings(device).stream()
        .filter(reading -> reading.quantity().equals(quantity))
        .findFirst()
        .orElseThrow()
        .value();
  }

  double[] series(String device, Quantity quantity, int count) {
    double[] values = new double[count];
    Arrays.setAll(values, unused -> pass(1).read(device, quantity));
    return values;
  }

  /** The simulated seconds that an action takes. */
  double time(Runnable action) {
    long before = scheduler.nanos();
    action.run();
    return Clock.toSeconds(scheduler.nanos() - before);
  }

  private <T> T await(Consumer<Consumer<T>> call) {
    List<T> results = new ArrayList<>();
    call.accept(results::add);
    assertThat(results).as("answers given inside the call").isEmpty();
    scheduler.runUntil(() -> !results.isEmpty(), scheduler.nanos() + Clock.toNanos(60));
    assertThat(results).hasSize(1);
    return results.get(0);
  }
}
