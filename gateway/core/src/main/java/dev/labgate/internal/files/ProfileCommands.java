package dev.labgate.internal.files;

import dev.labgate.api.Quantity;
import dev.labgate.api.bench.Role;
import dev.labgate.internal.driver.Numerals;
import dev.labgate.internal.profile.Action;
import dev.labgate.internal.profile.Manners;
import dev.labgate.internal.profile.Point;
import dev.labgate.internal.profile.Step;
import dev.labgate.internal.profile.Template;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Reads a profile's {@code commands} and {@code init}. */
record ProfileCommands(ProfilePoints points, List<Quantity> reports) {
  private static final int MOST_STEPS = 12;
  private static final double EXACTLY = 1e-6;

  Map<Action, List<Step>> commands(Node top, Role role) {
    if (role == Role.SENSOR) {
      top.get("commands")
          .ifPresent(
              node -> {
                throw node.error("a sensor takes no commands; change the role, or remove them");
              });
      return Map.of();
    }
    List<Action> starts =
        role == Role.THERMOSTAT
            ? List.of(Action.SET_TEMPERATURE)
            : role == Role.STIRRER
                ? List.of(Action.SET_STIR)
                : role == Role.PUMP
                    ? List.of(Action.DOSE)
                    : List.of(Action.SWITCH_ON, Action.SWITCH_ON_FOR);
    List<Action> offered =
        Stream.concat(starts.stream(), Stream.of(Action.STOP, Action.WATCHDOG)).toList();
    Node section = top.require("commands").only(offered.stream().map(Action::key).toList());
    section.require(Action.STOP.key());
    if (starts.stream().allMatch(action -> section.get(action.key()).isEmpty())) {
      section.require(starts.get(0).key());
    }
    Map<Action, List<Step>> commands = new EnumMap<>(Action.class);
    offered.forEach(
        action ->
            section.get(action.key()).ifPresent(node -> commands.put(action, steps(action, node))));
    return commands;
  }

  List<Step.Write> init(Node node) {
    if (points.protocol().manners() instanceof Manners.Topics) {
      throw node.error("nothing could confirm it over MQTT; set the device up itself");
    }
    return items(node).stream().map(each -> write(each, Action.STOP)).toList();
  }

  private static List<Node> items(Node node) {
    List<Node> items = node.isMap() ? List.of(node) : node.items();
    if (items.size() > MOST_STEPS) {
      throw node.error("more than the limit of " + MOST_STEPS + " steps");
    }
    return items;
  }

  static boolean hasValue(Action action) {
    return action != Action.STOP && action != Action.SWITCH_ON;
  }

  private List<Step> steps(Action action, Node node) {
    List<Step> steps = new ArrayList<>();
    double resolution = Double.NaN;
    for (Node item : items(node)) {
      Step step = item.get("check").isPresent() ? check(item, resolution) : write(item, action);
      if (step instanceof Step.Write write && write.source() == Step.Source.VALUE) {
        resolution =
            Math.abs(write.scale().factor()) / Math.pow(10, Numerals.decimals(write.point()));
      }
      steps.add(step);
    }
    if (steps.stream().noneMatch(Step.Write.class::isInstance)) {
      throw node.error("sends nothing");
    } else if (hasValue(action) && action != Action.WATCHDOG && Double.isNaN(resolution)) {
      throw node.error("none of its steps sends the value");
    }
    if (action == Action.STOP
        && steps.stream()
            .anyMatch(
                step ->
                    step instanceof Step.Check check
                        && check.quantity().equals(Quantity.ON)
                        && !Double.valueOf(0).equals(check.expected()))) {
      throw node.error("a stop is confirmed by {check: on, is: 0}, and no other value");
    }
    // An acknowledgement says "accepted". Only a reading says "done".
    if (steps.get(steps.size() - 1) instanceof Step.Write last) {
      boolean acknowledged =
          last.point() instanceof Point.Line line
              ? line.reply() != null
              : !(last.point() instanceof Point.Topic);
      if (!acknowledged || (action != Action.DOSE && action != Action.WATCHDOG)) {
        throw node.error(
            "nothing confirms it; end it with a step such as {check: on, is: "
                + (action == Action.STOP ? 0 : 1)
                + "}");
      }
    }
    return steps;
  }

  private Step check(Node node, double resolution) {
    Quantity quantity =
        node.only("check", "is", "tolerance").require("check").choice(reports, Quantity::key);
    Double expected = node.get("is").map(Node::number).orElse(null);
    if (expected == null && Double.isNaN(resolution)) {
      throw node.error(
          "the key 'is' is missing, and no step before this one sends a value to compare with");
    }
    return new Step.Check(
        quantity,
        expected,
        node.get("tolerance")
                .map(each -> each.number(0, 1e6))
                .orElse(expected == null ? resolution : 0)
            + EXACTLY);
  }

  private Step.Write write(Node node, Action action) {
    Manners manners = points.protocol().manners();
    boolean numeric = manners instanceof Manners.Registers || manners instanceof Manners.Nodes;
    Point point =
        numeric
            ? points.target(node, "write", "unit", "scale", "offset", "min", "max")
            : points.target(node, "unit", "scale", "offset", "min", "max");
    Step.Source source = source(node, point);
    if ((source == Step.Source.VALUE && !hasValue(action))
        || (source == Step.Source.COUNTER && action != Action.WATCHDOG)) {
      throw node.error(
          source == Step.Source.VALUE
              ? "there is no value to send here"
              : "only a watchdog has a counter");
    } else if (source != Step.Source.VALUE
        && point instanceof Point.Line line
        && line.reply() != null
        && line.reply().hasValue()) {
      throw node.require("reply").error("no value is sent, so none can come back; use {*}");
    }
    double constant =
        numeric && source == Step.Source.CONSTANT ? node.require("write").number() : 0;
    if (Numerals.fit(point, constant, RoundingMode.HALF_UP) != constant) {
      throw node.require("write").error("does not fit its type");
    }
    String unit =
        switch (action) {
          case SET_TEMPERATURE -> "°C";
          case SET_STIR -> "rpm";
          case DOSE -> "mL";
          default -> "s";
        };
    return new Step.Write(
        point,
        source,
        constant,
        ProfileReadings.linear(node).then(ProfileReadings.unit(node, unit)),
        ProfileReadings.range(node));
  }

  private static Step.Source source(Node node, Point point) {
    if (point instanceof Point.Line line) {
      return line.request().hasValue() ? Step.Source.VALUE : Step.Source.CONSTANT;
    } else if (point instanceof Point.Topic topic) {
      return topic.payload().hasValue() ? Step.Source.VALUE : Step.Source.CONSTANT;
    }
    return switch (Names.fold(node.require("write").text())) {
      case "value", Template.VALUE -> Step.Source.VALUE;
      case "counter" -> Step.Source.COUNTER;
      default -> Step.Source.CONSTANT;
    };
  }
}
