package dev.labgate.interlock.internal;

import dev.labgate.api.Clock;
import dev.labgate.api.Quantity;
import dev.labgate.api.bench.Bench;
import dev.labgate.api.bench.Device;
import dev.labgate.api.bench.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** All that the rules may know: the bench file's bounds, the readings, and what was commanded. */
final class BenchState implements Clock {
  final Bench file;

  /** False where only the envelope is kept, or nothing: no lease, window or physical rule. */
  final boolean allRules;

  final double roomC;
  final double staleSeconds;
  final double minStirRpm;
  final HeatBounds heat;
  final Titration titration;

  final List<Channel> channels = new ArrayList<>();
  final List<Output> outputs = new ArrayList<>();
  final List<Pump> pumps = new ArrayList<>();
  final List<Relay> relays = new ArrayList<>();
  final List<Gauge> gauges = new ArrayList<>();
  final Gauge temperature;
  final Gauge ph;
  final Gauge stir;
  @Nullable Thermostat thermostat;
  @Nullable Stirrer stirrer;

  /** Whether every device has answered. */
  boolean ready;

  /** Since when it has been ready without a gap. */
  double watchedSince;

  boolean failedToStart;

  /** Whether outputs may be on: started, and neither tripped nor closing. */
  boolean inService;

  double now;
  private long nanos;

  BenchState(Bench file, boolean allRules) {
    this.file = file;
    this.allRules = allRules;
    this.roomC = file.number(Setting.ROOM_C);
    this.staleSeconds = file.number(Setting.STALE_S);
    this.minStirRpm = file.number(Setting.MIN_STIR_RPM);
    this.heat = new HeatBounds(file);
    this.titration = new Titration(file);
    for (Device device : file.devices()) {
      channels.add(new Channel(channels.size(), device, staleSeconds, this));
    }
    this.temperature = gauge(file, Quantity.TEMPERATURE, file.number(Setting.AGREE_C), channels);
    this.ph = gauge(file, Quantity.PH, file.number(Setting.AGREE_PH), channels);
    this.stir = gauge(file, Quantity.STIR, Double.POSITIVE_INFINITY, channels);
    gauges.addAll(List.of(temperature, ph, stir));
    for (Quantity limited : file.envelope().keySet()) {
      if (!List.of(Quantity.TEMPERATURE, Quantity.PH, Quantity.STIR).contains(limited)) {
        gauges.add(gauge(file, limited, Double.POSITIVE_INFINITY, channels));
      }
    }
    channels.forEach(this::addOutput);
    relays.forEach(this::wireCutoff);
  }

  private static Gauge gauge(
      Bench file, Quantity quantity, double agreement, List<Channel> channels) {
    Gauge gauge = new Gauge(quantity, file.limits(quantity), agreement);
    for (Channel channel : channels) {
      Signal signal = channel.find(quantity);
      if (signal != null) {
        signal.gauge = gauge;
        gauge.signals.add(signal);
      }
    }
    return gauge;
  }

  private void addOutput(Channel channel) {
    switch (channel.device.role()) {
      case THERMOSTAT -> {
        thermostat = new Thermostat(channel, this);
        channel.output = thermostat;
      }
      case STIRRER -> {
        stirrer = new Stirrer(channel, this);
        channel.output = stirrer;
      }
      case PUMP -> {
        Pump pump = new Pump(channel, this, file.cutoffOf(channel.device).isPresent());
        pumps.add(pump);
        channel.output = pump;
      }
      case VALVE, CUTOFF -> {
        Relay relay = new Relay(channel, this);
        relays.add(relay);
        channel.output = relay;
      }
      case SENSOR -> {}
    }
    if (channel.output != null) {
      outputs.add(channel.output);
    }
  }

  private void wireCutoff(Relay relay) {
    Channel fed = channel(relay.channel.device.text(Setting.FEEDS));
    if (fed != null && fed.output != null) {
      relay.feeds = fed.output;
      fed.output.cutoff = relay;
      if (fed.output == thermostat && stirrer != null && stirrer.heats) {
        stirrer.cutoff = relay;
      }
    }
  }

  void setTime(long nowNanos) {
    nanos = nowNanos;
    now = Clock.toSeconds(nowNanos);
  }

  @Override
  public long nanos() {
    return nanos;
  }

  void updateGauges() {
    for (int i = 0; i < gauges.size(); i++) {
      gauges.get(i).update(now);
    }
  }

  @Nullable Channel channel(String name) {
    for (Channel channel : channels) {
      if (channel.name.equals(name)) {
        return channel;
      }
    }
    return null;
  }

  /** The thermostat, if it is running. */
  @Nullable Thermostat heating() {
    return thermostat != null && thermostat.running ? thermostat : null;
  }

  /** Sums, in mmol, an amount in mL over the pumps whose reagent moves the pH toward a side. */
  double mmol(Side side, ToDoubleFunction<Pump> ml) {
    double sum = 0;
    for (int i = 0; i < pumps.size(); i++) {
      Pump pump = pumps.get(i);
      sum += pump.side == side ? ml.applyAsDouble(pump) * pump.molar : 0;
    }
    return sum;
  }

  /** The most reagent toward a side that the readings may not show yet. */
  double unseenMmol(Side side) {
    return mmol(side, pump -> pump.worst.ml());
  }

  /** Whether a dose may still be moving the pH readings. */
  boolean dosing() {
    return unseenMmol(Side.HIGH) + unseenMmol(Side.LOW) > 0;
  }

  /** How fast the contents themselves push the pH toward a side, in mmol/s; 0 if they do not. */
  double processMmolPerSecond(Side side) {
    return Math.max(0, -side.sign * file.number(Setting.PROCESS_ACID) / 3600);
  }

  /** The liquid's temperature nearest to a side, or the room's while there is no reading. */
  double liquidC(Side side) {
    return temperature.known() ? temperature.worst(side) : roomC;
  }

  /** What the vessel can take beyond the liquid that it starts with. */
  double spaceMl() {
    return file.number(Setting.CAPACITY_ML) - file.number(Setting.VOLUME_ML);
  }
}
