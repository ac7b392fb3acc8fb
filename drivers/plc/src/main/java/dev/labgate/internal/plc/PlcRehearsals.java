package dev.labgate.internal.plc;

import dev.labgate.api.bench.Device;
import dev.labgate.internal.conform.Rehearsals;
import dev.labgate.internal.conform.Trial;
import dev.labgate.internal.profile.Example;
import dev.labgate.internal.profile.Manners;
import dev.labgate.internal.profile.Point;
import dev.labgate.internal.profile.Profile;
import dev.labgate.internal.profile.Step;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Puts register profiles, over RTU, and node profiles through the conformance suite. */
public final class PlcRehearsals implements Rehearsals {
  @Override
  public Optional<Trial> trial(Device device, Profile profile) {
    boolean nodes = profile.manners() instanceof Manners.Nodes;
    if (!nodes && !(profile.manners() instanceof Manners.Registers)) {
      return Optional.empty();
    }
    List<Example> examples = new ArrayList<>();
    for (Example example : profile.examples()) {
      Map<String, String> exchanges =
          new LinkedHashMap<>(
              nodes || !examples.isEmpty() ? Map.of() : Map.ofEntries(StandInUnit.ECHO_TEST));
      Stream<Step.Write> writes =
          example.command() != null
              ? profile.writes()
              : examples.isEmpty() ? profile.init().stream() : Stream.empty();
      Set<Point> written = writes.map(Step.Write::point).collect(Collectors.toSet());
      example
          .exchanges()
          .forEach(
              (place, value) -> {
                profile
                    .pointsRead()
                    .filter(point -> Point.place(point).equals(place))
                    .forEach(point -> putRead(point, value, exchanges));
                written.stream()
                    .filter(point -> Point.place(point).equals(place))
                    .forEach(point -> putWrite(point, value, exchanges));
              });
      examples.add(new Example(example.command(), exchanges, example.reads()));
    }
    return Optional.of(
        new Trial(
            device,
            nodes ? StandInServer::new : StandInUnit::new,
            examples,
            profile.identity() != null));
  }

  private static void putRead(Point point, String value, Map<String, String> exchanges) {
    if (!(point instanceof Point.Register register)) {
      exchanges.put(Point.place(point), value);
      return;
    }
    byte[] request = RtuFrames.read(register.table(), register.address(), register.type().words());
    String data = register.table().holdsBits() ? value.substring(2) : value;
    exchanges.put(
        StandInUnit.HEX.formatHex(request),
        StandInUnit.HEX.formatHex(new byte[] {request[0], (byte) (data.length() / 2)}) + data);
  }

  private static void putWrite(Point point, String value, Map<String, String> exchanges) {
    if (!(point instanceof Point.Register register)) {
      exchanges.put(StandInServer.writing(Point.place(point), NodePoints.number(value)), "Good");
      return;
    }
    int[] words = ByteBuffer.wrap(StandInUnit.HEX.parseHex(value)).asCharBuffer().chars().toArray();
    String request =
        StandInUnit.HEX.formatHex(RtuFrames.write(register.table(), register.address(), words));
    exchanges.put(request, request.substring(0, 10));
  }
}
