package dev.labgate.internal.emulate.device;

import dev.labgate.internal.emulate.wire.ModbusUnit;
import dev.labgate.internal.sim.LinkFaults;
import java.util.function.Consumer;

/** A Modbus unit behind the faults of its link. */
abstract class ModbusInstrument implements ModbusUnit {
  private static final double REPLY_S = 0.03;

  /** Of the devices in this unit, the one that a request is for, or any. */
  abstract Station addressee(Request request);

  abstract Answer serve(Request request);

  Heard.Effect effectOf(Request request) {
    return request.writes() ? Heard.Effect.CHANGE : Heard.Effect.QUERY;
  }

  @Override
  public final void handle(Request request, Consumer<Answer> answer) {
    Station station = addressee(request);
    Heard.Effect effect = effectOf(request);
    String text =
        "function "
            + request.function()
            + " register "
            + (request.address() + 1)
            + " count "
            + request.count()
            + (request.writes() ? " values " + request.values() : "");
    station.admit(
        text,
        effect,
        garbled -> {
          station.heard(text, effect, garbled ? "garbled" : null);
          Answer reply = garbled ? new Silence() : serve(request);
          LinkFaults.Passage back = station.model().link().reply();
          station.after(
              REPLY_S + back.delaySeconds(),
              () ->
                  answer.accept(
                      back.lost()
                          ? new Silence()
                          : garbled || back.garbled() ? new Corrupt(reply) : reply));
        },
        () -> answer.accept(new Silence()));
  }
}
