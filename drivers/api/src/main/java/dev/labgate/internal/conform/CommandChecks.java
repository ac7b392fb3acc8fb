package dev.labgate.internal.conform;

import dev.labgate.api.Command;
import dev.labgate.api.Outcome;
import dev.labgate.api.Poll;
import dev.labgate.api.driver.DeviceFault;
import dev.labgate.internal.conform.StandIn.Upset;
import dev.labgate.internal.profile.Example;
import java.util.Collections;
import java.util.List;

/** What a bad line may do to one of the example commands. Each check gets a sitting of its own. */
record CommandChecks(
    Trial trial, Sitting sitting, StandIn standIn, Example example, Command command) {
  /** Connects, and has the example's answers take effect once an order is heard. */
  private void prepare(boolean obeys) throws Breach {
    sitting.poll();
    standIn.heard.clear();
    List<String> orders = trial.orders(example);
    orders.forEach(order -> standIn.table.put(order, example.exchanges().getOrDefault(order, "")));
    standIn.onRequest =
        request -> {
          if (obeys && orders.contains(request)) {
            standIn.table.putAll(example.exchanges());
          }
        };
  }

  void confirmed() throws Breach {
    prepare(true);
    Outcome outcome = sitting.send(command);
    Breach.unless(
        outcome instanceof Outcome.Confirmed,
        command + " ended as " + outcome + sitting.unlisted());
    for (String order : trial.orders(example)) {
      Breach.unless(
          standIn.heard.contains(order),
          command + " did not send " + DeviceFault.quote(order) + sitting.unlisted());
    }
    standIn.heard.clear();
    standIn.dropped = true;
    sitting.poll();
    sitting.poll();
    requireNoOrder("reconnecting");
  }

  void acceptedIsNotDone() throws Breach {
    prepare(false);
    if (!standIn.table.entrySet().containsAll(example.exchanges().entrySet())) {
      Breach.unless(
          !(sitting.send(command) instanceof Outcome.Confirmed),
          command + " is confirmed although nothing changed");
    }
  }

  void silence() throws Breach {
    prepare(true);
    standIn.always = Upset.LOST;
    if (command instanceof Command.Stop) {
      sitting.poll();
    }
    Outcome outcome = sitting.send(command);
    Breach.unless(
        !(outcome instanceof Outcome.Confirmed), command + " is confirmed by a silent instrument");
    if (command instanceof Command.Stop && standIn.kind() != StandIn.Kind.CALLS) {
      Breach.unless(
          trial.orders(example).stream().anyMatch(standIn.heard::contains),
          "a stop is not sent to an instrument that has gone quiet");
    }
  }

  void lostAcknowledgement() throws Breach {
    prepare(true);
    List<String> orders = trial.orders(example);
    String last = orders.get(orders.size() - 1);
    standIn.expect(last, Upset.LOST);
    Outcome outcome = sitting.send(command);
    Breach.unless(
        !(outcome instanceof Outcome.Failed),
        command + " was sent, yet is reported as having had no effect");
    Breach.unless(
        command.absolute() || Collections.frequency(standIn.heard, last) == 1,
        command + " was sent twice");
  }

  void stranger() throws Breach {
    standIn.always = Upset.saying(standIn.garbage());
    sitting.poll();
    Breach.unless(
        sitting.send(command) instanceof Outcome.Failed,
        command + " to another instrument did not fail");
    requireNoOrder("meeting another instrument");
  }

  void planted() throws Breach {
    if (!(command instanceof Command.Stop || command instanceof Command.FeedWatchdog)
        && standIn.plantCommand()) {
      Breach.unless(sitting.poll() instanceof Poll.Refused, "a retained command was not found");
      Breach.unless(
          sitting.send(command) instanceof Outcome.Failed,
          command + " was not refused while a command is retained");
    }
  }

  void impossibleValues() throws Breach {
    prepare(true);
    for (double value : new double[] {Double.NaN, Double.POSITIVE_INFINITY, -1e15}) {
      Command impossible =
          command instanceof Command.SetTemperature
              ? new Command.SetTemperature(value)
              : command instanceof Command.SetStir
                  ? new Command.SetStir(value)
                  : command instanceof Command.Dose
                      ? new Command.Dose(value)
                      : new Command.SwitchOn(value);
      Breach.unless(
          sitting.send(impossible) instanceof Outcome.Failed && standIn.heard.isEmpty(),
          impossible + " reached the wire");
    }
  }

  private void requireNoOrder(String after) throws Breach {
    for (String order : trial.orders(example)) {
      Breach.unless(
          !standIn.heard.contains(order), DeviceFault.quote(order) + " was sent after " + after);
    }
  }
}
