package example;

import dev.labgate.api.Clock;
import dev.labgate.api.Command;
import dev.labgate.api.Connection;
import dev.labgate.api.Outcome;
import dev.labgate.api.Poll;
import dev.labgate.api.Quantity;
import dev.labgate.api.Reading;
import java.util.List;
import java.util.function.Consumer;

/** Stands in for your hardware. Real clients do their I/O on another thread, and then call back. */
final class PretendBath {
  volatile double vesselC = 25;
  volatile boolean running;
  private volatile double setpointC = 25;
  private final Clock clock;

  PretendBath(Clock clock) {
    this.clock = clock;
  }

  Connection thermometer() {
    return new Connection(
        done -> done.accept(new Poll.Answered(List.of(now(Quantity.TEMPERATURE, vesselC)))), null);
  }

  Connection thermostat() {
    return new Connection(this::read, this::send);
  }

  private void read(Consumer<Poll> done) {
    done.accept(
        new Poll.Answered(
            List.of(
                now(Quantity.BATH, 25),
                now(Quantity.SETPOINT, setpointC),
                now(Quantity.ON, running ? 1 : 0))));
  }

  private void send(Command command, Consumer<Outcome> done) {
    if (command instanceof Command.SetTemperature set) {
      setpointC = set.celsius();
      running = true;
    } else if (command instanceof Command.Stop) {
      running = false;
    } else {
      done.accept(new Outcome.Failed("this bath cannot " + command));
      return;
    }
    done.accept(new Outcome.Confirmed());
  }

  private Reading now(Quantity quantity, double value) {
    return Reading.good(quantity, value, clock.nanos());
  }
}
