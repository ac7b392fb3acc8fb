package example;

import dev.labgate.api.Command;
import dev.labgate.api.Quantity;
import dev.labgate.api.bench.Bench;
import dev.labgate.api.bench.Device;
import dev.labgate.api.bench.Instrument;
import dev.labgate.api.bench.Instruments;
import dev.labgate.api.bench.Limits;
import dev.labgate.api.bench.Link;
import dev.labgate.api.bench.Role;
import dev.labgate.api.bench.Setting;
import dev.labgate.api.bench.Settings;
import dev.labgate.interlock.Event;
import dev.labgate.interlock.Interlock;
import dev.labgate.interlock.Verdict;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;

/** Puts the interlock in front of a bath: one veto, one permit and one trip. */
public final class Embed {
  private Embed() {}

  public static void main(String[] args) throws InterruptedException {
    Bench bench =
        new Bench(
            "my-bath",
            Settings.NONE.with(Setting.VOLUME_ML, 500).with(Setting.CAPACITY_ML, 750),
            Map.of(Quantity.TEMPERATURE, Limits.of(10, 60)),
            List.of(
                device("thermometer", Instruments.ATLAS_EZO_RTD, Role.SENSOR),
                device("thermostat", Instruments.JULABO_CF, Role.THERMOSTAT)),
            List.of());
    Interlock.hazards(bench)
        .forEach(hazard -> System.out.println("hazard: " + hazard.description()));

    try (OneThread scheduler = new OneThread()) {
      PretendBath bath = new PretendBath(scheduler);
      // A listener must not block, so events cross to this thread through a queue.
      BlockingQueue<Event> events = new LinkedBlockingQueue<>();
      Interlock interlock =
          Interlock.on(
                  bench,
                  scheduler,
                  Map.of("thermometer", bath.thermometer(), "thermostat", bath.thermostat()))
              .listener(events::add)
              .build();
      try {
        interlock.start();
        await(events, Event.Ready.class);
        System.out.println("90 C: " + heat(interlock, 90));
        System.out.println("37 C: " + heat(interlock, 37));

        bath.vesselC = 70; // Something else has heated the vessel.
        System.out.println("tripped: " + await(events, Event.Tripped.class).trip().reason());
        await(events, Event.SafeState.class);
        System.out.println("thermostat running: " + bath.running);
      } finally {
        CompletableFuture<Event.SafeState> closed = new CompletableFuture<>();
        interlock.close(closed::complete);
        System.out.println("not known to have stopped: " + closed.join().unconfirmed());
      }
    }
  }

  private static Device device(String name, Instrument instrument, Role role) {
    return new Device(name, instrument, role, new Link.None(), Settings.NONE);
  }

  private static String heat(Interlock interlock, double celsius) {
    CompletableFuture<Verdict> verdict = new CompletableFuture<>();
    interlock.request("thermostat", new Command.SetTemperature(celsius), verdict::complete);
    return verdict.join() instanceof Verdict.Veto veto ? "vetoed, " + veto.reason() : "permitted";
  }

  private static <E extends Event> E await(BlockingQueue<Event> events, Class<E> kind)
      throws InterruptedException {
    while (true) {
      Event event = events.take();
      if (kind.isInstance(event)) {
        return kind.cast(event);
      } else if (event instanceof Event.Unreachable failed) {
        throw new IllegalStateException("could not reach " + failed.reasons());
      }
    }
  }
}
