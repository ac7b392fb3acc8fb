package dev.labgate.internal.diagnosis;

import dev.labgate.api.Poll;
import dev.labgate.api.Quantity;
import dev.labgate.api.Reading;
import dev.labgate.api.bench.Role;
import dev.labgate.api.bench.Setting;
import dev.labgate.api.bench.Settings;
import dev.labgate.interlock.Event;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;

/** Estimators that go wrong on sound readings. The interlock and the journal get the true ones. */
final class EstimateBugs {
  private interface Bug {
    /** What the estimator makes of each value, given the size of the target's band. */
    DoubleUnaryOperator of(SplittableRandom random, double band);
  }

  private EstimateBugs() {}

  static List<Cause> all() {
    return List.of(
        filter("kalman"),
        filter("average"),
        bug(
            "stops updating",
            (random, band) -> {
              double[] held = {Double.NaN};
              return value -> held[0] = Double.isNaN(held[0]) ? value : held[0];
            }),
        bug(
            "wrong scale",
            (random, band) -> {
              double scale = random.nextDouble(0.5, 1.8);
              return value -> value * scale;
            }),
        bug(
            "diverges",
            (random, band) -> {
              double step = band * random.nextDouble(-0.05, 0.05);
              double[] error = {0};
              return value -> value + (error[0] += step);
            }),
        bug(
            "rings",
            (random, band) -> {
              double size = band * random.nextDouble(0.5, 4);
              double step = random.nextDouble(0.03, 0.3);
              double[] phase = {0};
              return value -> value + size * Math.sin(phase[0] += step);
            }),
        bug(
            "drops readings",
            (random, band) -> {
              double share = random.nextDouble(0.2, 1.2);
              return value -> random.nextDouble() < share ? Double.NaN : value;
            }),
        bug(
            "works off a backlog",
            (random, band) -> {
              int length = random.nextInt(30, 600);
              Deque<Double> queue = new ArrayDeque<>();
              return value -> {
                queue.add(value);
                return queue.size() > length ? queue.remove() : queue.element();
              };
            }));
  }

  private static Cause filter(String kind) {
    return new Cause(
        Layer.ESTIMATE,
        "slow " + kind + " filter",
        trial -> {
          Settings slow =
              Settings.NONE
                  .with(Setting.FILTER, kind)
                  .with(Setting.FILTER_S, trial.random.nextInt(60, 1800));
          trial.file =
              trial.file.withDevices(each -> each.role() == Role.SENSOR ? each.with(slow) : each);
        });
  }

  private static Cause bug(String name, Bug bug) {
    return new Cause(
        Layer.ESTIMATE,
        name,
        trial -> {
          int axis = trial.random.nextInt(3);
          Quantity hit = List.of(Quantity.TEMPERATURE, Quantity.PH, Quantity.STIR).get(axis);
          DoubleUnaryOperator wrong = bug.of(trial.random, List.of(1.0, 0.2, 10.0).get(axis));
          trial.toEstimator =
              event ->
                  trial.begun()
                          && event instanceof Event.Polled polled
                          && polled.poll() instanceof Poll.Answered answered
                      ? new Event.Polled(
                          polled.nanos(),
                          polled.device(),
                          new Poll.Answered(
                              answered.readings().stream()
                                  .map(
                                      each ->
                                          each.quantity().equals(hit) ? bent(each, wrong) : each)
                                  .toList()),
                          polled.tookNanos())
                      : event;
        });
  }

  private static Reading bent(Reading reading, DoubleUnaryOperator wrong) {
    double value = wrong.applyAsDouble(reading.value());
    return Double.isNaN(value)
        ? Reading.bad(reading.quantity(), "dropped", reading.takenNanos())
        : Reading.good(reading.quantity(), value, reading.takenNanos());
  }
}
