package dev.labgate.internal.sim;

import dev.labgate.api.Connection;
import dev.labgate.api.Scheduler;
import dev.labgate.api.bench.Bench;
import dev.labgate.api.bench.Device;
import dev.labgate.api.bench.Role;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** The physical plant behind in-process twins. */
final class PhysicalBench implements SimulatedBench {
  private final Plant plant;
  private Map<String, Connection> connections;

  PhysicalBench(Bench bench, Scheduler scheduler, long seed, PlantOptions options) {
    this(new Plant(bench, scheduler, seed, options), scheduler);
  }

  private PhysicalBench(Plant plant, Scheduler scheduler) {
    this.plant = plant;
    connections = twins(plant, scheduler);
  }

  private static Map<String, Connection> twins(Plant plant, Scheduler scheduler) {
    Map<String, Connection> twins = new LinkedHashMap<>();
    for (DeviceModel model : plant.devices()) {
      SimulatedDriver twin = new SimulatedDriver(model, scheduler);
      Device device = model.device();
      twins.put(device.name(), new Connection(twin, device.role() == Role.SENSOR ? null : twin));
    }
    return Collections.unmodifiableMap(twins);
  }

  @Override
  public Map<String, Connection> connections() {
    return connections;
  }

  @Override
  public void inject(Fault fault) {
    plant.inject(fault);
  }

  @Override
  public void mendSensor(String device) {
    plant.mendSensor(device);
  }

  @Override
  public void cancelFaultsToCome() {
    plant.cancelFaultsToCome();
  }

  @Override
  public void restartExtremes() {
    plant.restartExtremes();
  }

  @Override
  public SimulatedBench copy(Scheduler scheduler) {
    return new PhysicalBench(plant.copy(scheduler), scheduler);
  }

  @Override
  public void refill(String pump, double ml) {
    if (plant.device(pump) instanceof PumpModel model) {
      model.refill(ml);
    }
  }

  @Override
  public void moveTo(Scheduler scheduler) {
    plant.moveTo(scheduler);
    connections = twins(plant, scheduler);
  }

  @Override
  public void freshVessel() {
    plant.freshVessel();
  }

  @Override
  public void upset(Upset upset) {
    plant.upset(upset);
  }

  @Override
  public Truth truth() {
    return plant.truth();
  }

  @Override
  public void nextTask(Scheduler scheduler) {
    plant.nextTask(scheduler);
    connections = twins(plant, scheduler);
  }

  @Override
  public void add(String name, double ml) {
    plant.add(name, ml);
  }

  @Override
  public void sample(double ml) {
    plant.sample(ml);
  }
}
