package dev.labgate.internal.sim;

import dev.labgate.api.Command;
import dev.labgate.api.Outcome;
import dev.labgate.api.Quantity;
import dev.labgate.api.bench.Device;
import dev.labgate.api.bench.Instruments;
import org.jspecify.annotations.Nullable;

/** A sensor: a thermometer, a pH electrode, both in one, or anything else that only measures. */
public final class ProbeModel extends DeviceModel {
  private static final double BOOT_S = 1.5;
  private static final double DEFAULT_COMPENSATION_C = 25;
  private static final double ARC_UPDATE_S = 3;
  private static final double DS18B20_UPDATE_S = 2;

  private final @Nullable MeasurementModel thermometer;
  private final @Nullable MeasurementModel electrode;
  private final @Nullable Cycle cycle;
  private double compensationC = DEFAULT_COMPENSATION_C;
  private double beakerC = Double.NaN;
  private double slopeShare = 1;
  private double offsetPh;

  ProbeModel(Device device, PlantContext around, Noise noise) {
    super(device, around, noise, InstrumentTraits.bootSeconds(device, BOOT_S));
    thermometer = channel(Quantity.TEMPERATURE);
    electrode = channel(Quantity.PH);
    if (InstrumentTraits.is(device, Instruments.HAMILTON_ARC_PH)) {
      cycle = new Cycle(ARC_UPDATE_S, true, noise);
    } else {
      cycle =
          InstrumentTraits.is(device, Instruments.TASMOTA_DS18B20)
              ? new Cycle(DS18B20_UPDATE_S, false, noise)
              : null;
    }
  }

  /** Sets the temperature that a pH meter with no thermometer assumes. Lost on a restart. */
  public void compensate(double celsius) {
    timeline.sync();
    if (Double.isFinite(celsius) && celsius > -WeakAcid.KELVIN) {
      compensationC = celsius;
    }
  }

  /** Moves the probe into a beaker, or with two NaN back into the vessel. */
  public void dip(double ph, double celsius) {
    timeline.sync();
    beakerC = celsius;
    if (electrode != null) {
      electrode.dip(ph);
    }
    if (thermometer != null) {
      thermometer.dip(celsius);
    }
  }

  /** Ages the electrode: its share of the ideal slope, and its error at pH 7. */
  public void wear(double share, double errorPh) {
    slopeShare = share;
    offsetPh = errorPh;
  }

  public double compensation() {
    timeline.sync();
    return compensationC;
  }

  @Override
  double report(Quantity quantity) {
    MeasurementModel channel = channel(quantity);
    Quantity own = channel == null ? quantity : channel.quantity;
    if (cycle != null && MeasurementModel.isInLiquid(own)) {
      return cycle.of(own);
    }
    return own.equals(Quantity.PH) ? readPh() : super.report(quantity);
  }

  /** An electrode's slope is proportional to absolute temperature, about its zero at pH 7. */
  private double readPh() {
    if (electrode == null) {
      return Double.NaN;
    }
    double assumed = thermometer == null ? compensationC : thermometer.sensed();
    if (!(assumed > -WeakAcid.KELVIN)) {
      assumed = DEFAULT_COMPENSATION_C;
    }
    double liquidC = Double.isNaN(beakerC) ? vessel.liquidC() : beakerC;
    double slope = slopeShare * (liquidC + WeakAcid.KELVIN) / (assumed + WeakAcid.KELVIN);
    return Math.max(
        0, Math.min(14, electrode.read(7 + offsetPh + (electrode.element() - 7) * slope, 1)));
  }

  /** Drops the samples that it has taken so far. */
  void settle() {
    if (cycle != null) {
      cycle.sample(false);
    }
  }

  @Override
  void step(double seconds) {
    if (cycle != null) {
      cycle.step(seconds);
    }
  }

  @Override
  public Outcome obey(Command command) {
    return cannot(command);
  }

  @Override
  void forget() {
    compensationC = DEFAULT_COMPENSATION_C;
  }

  /**
   * A probe that measures on its own cycle. A Hamilton Arc shows the mean of its last two samples.
   */
  private final class Cycle {
    private final double periodSeconds;
    private final boolean averages;
    private double untilUpdate;
    private double lastPh = readPh();
    private double lastC = readC();
    private double ph = lastPh;
    private double celsius = lastC;

    Cycle(double periodSeconds, boolean averages, Noise noise) {
      this.periodSeconds = periodSeconds;
      this.averages = averages;
      untilUpdate = noise.between(0, periodSeconds);
    }

    void step(double seconds) {
      untilUpdate -= seconds;
      if (untilUpdate <= 0) {
        untilUpdate += periodSeconds;
        sample(averages);
      }
    }

    void sample(boolean averaged) {
      double nextPh = readPh();
      double nextC = readC();
      ph = averaged ? (lastPh + nextPh) / 2 : nextPh;
      celsius = averaged ? (lastC + nextC) / 2 : nextC;
      lastPh = nextPh;
      lastC = nextC;
    }

    double of(Quantity quantity) {
      return quantity.equals(Quantity.PH) ? ph : celsius;
    }

    private double readC() {
      return thermometer == null ? Double.NaN : thermometer.read();
    }
  }
}
