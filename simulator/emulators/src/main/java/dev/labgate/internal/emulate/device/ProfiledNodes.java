package dev.labgate.internal.emulate.device;

import dev.labgate.internal.emulate.wire.NodeSpace;
import dev.labgate.internal.profile.Point;
import dev.labgate.internal.profile.Profile;
import dev.labgate.internal.profile.Step;
import dev.labgate.internal.sim.LinkFaults;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A PLC that one or more OPC UA profiles describe, behind the faults of its link. */
public final class ProfiledNodes implements NodeSpace {
  private static final double REPLY_S = 0.01;

  private final List<Profiled> parts;
  private final Executor plant;
  private final Map<String, Double> written = new HashMap<>();
  private int restarts;

  /** The stations are touched on {@code plant} alone. */
  public ProfiledNodes(List<Station> stations, Executor plant) {
    parts = stations.stream().map(Profiled::new).toList();
    this.plant = plant;
  }

  @Override
  public Map<String, Point.Type> nodes() {
    Map<String, Point.Type> types = new HashMap<>();
    parts.stream()
        .flatMap(ProfiledNodes::nodesOf)
        .forEach(node -> types.putIfAbsent(node.id(), node.type()));
    return types;
  }

  /** Those that are written come first, since only they must state their type. */
  private static Stream<Point.Node> nodesOf(Profiled part) {
    return Stream.concat(part.writes().stream().map(Step.Write::point), part.profile.pointsRead())
        .map(Point.Node.class::cast);
  }

  @Override
  public void read(String node, Consumer<Double> answer) {
    plant.execute(
        () -> exchange(owner(node), "read " + node, Heard.Effect.QUERY, () -> shown(node), answer));
  }

  @Override
  public void write(String node, double raw, Consumer<Boolean> answer) {
    plant.execute(
        () -> {
          Profiled part = owner(node);
          Map<Step.Write, Double> heard = new LinkedHashMap<>();
          List<Step.Write> here =
              part.writes().stream().filter(write -> is(write.point(), node)).toList();
          here.stream()
              .filter(
                  write ->
                      write.source() != Step.Source.CONSTANT
                          || (float) write.constant() == (float) raw)
              .forEach(write -> heard.put(write, raw));
          exchange(
              part,
              "write " + node + " " + raw,
              part.effectOf(heard.keySet()),
              () -> {
                if (!here.isEmpty()) {
                  written.put(node, raw);
                }
                part.hear(heard);
                return !here.isEmpty();
              },
              answer);
        });
  }

  private Profiled owner(String node) {
    return parts.stream()
        .filter(part -> nodesOf(part).anyMatch(each -> is(each, node)))
        .findFirst()
        .orElseThrow();
  }

  private static boolean is(Point point, String node) {
    return ((Point.Node) point).id().equals(node);
  }

  private double shown(String node) {
    Profiled part = owner(node);
    Profile.Identity identity = part.profile.identity();
    if (identity != null && is(identity.point(), node)) {
      return identity.expected();
    }
    return part.show().entrySet().stream()
        .filter(each -> is(each.getKey(), node))
        .map(Map.Entry::getValue)
        .findFirst()
        .orElse(written.getOrDefault(node, 0.0));
  }

  /** TCP drops what is garbled, so that is silence too. */
  private <T> void exchange(
      Profiled part, String text, Heard.Effect effect, Supplier<T> serve, Consumer<T> answer) {
    Station station = part.station;
    station.admit(
        text,
        effect,
        garbled -> {
          station.heard(text, effect, garbled ? "garbled" : null);
          if (garbled) {
            return;
          }
          if (parts.get(0).station.model().restarts() != restarts) {
            restarts = parts.get(0).station.model().restarts();
            written.clear();
            parts.forEach(Profiled::booted);
          }
          T reply = serve.get();
          LinkFaults.Passage back = station.model().link().reply();
          if (!back.lost() && !back.garbled()) {
            station.after(REPLY_S + back.delaySeconds(), () -> answer.accept(reply));
          }
        },
        () -> {});
  }
}
