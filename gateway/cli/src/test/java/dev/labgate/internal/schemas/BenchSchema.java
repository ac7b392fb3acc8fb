package dev.labgate.internal.schemas;

import static dev.labgate.internal.schemas.Shape.duration;
import static dev.labgate.internal.schemas.Shape.file;
import static dev.labgate.internal.schemas.Shape.keys;
import static dev.labgate.internal.schemas.Shape.list;
import static dev.labgate.internal.schemas.Shape.named;
import static dev.labgate.internal.schemas.Shape.number;
import static dev.labgate.internal.schemas.Shape.oneOf;
import static dev.labgate.internal.schemas.Shape.ref;
import static dev.labgate.internal.schemas.Shape.suchAs;
import static dev.labgate.internal.schemas.Shape.text;
import static dev.labgate.internal.schemas.Shape.whole;

import dev.labgate.api.bench.Instrument;
import dev.labgate.api.bench.Instruments;
import dev.labgate.api.bench.Role;
import dev.labgate.api.bench.Setting.Scope;
import dev.labgate.internal.files.ApprovalRules;
import dev.labgate.internal.files.Recipient;
import dev.labgate.internal.files.Stage;
import java.util.Map;

final class BenchSchema {
  private BenchSchema() {}

  static Shape shape() {
    return file("labgate bench")
        .key(
            "vessel",
            section(Scope.VESSEL)
                .key("medium", section(Scope.MEDIUM), "The buffers in the liquid")
                .key("process", section(Scope.PROCESS), "What the contents do by themselves"),
            "The vessel and its contents")
        .key("envelope", ref("envelope"), "The limits that the interlock keeps")
        .key("loop", section(Scope.LOOP), "How often, and in what steps, an agent acts")
        .key("safety", section(Scope.SAFETY), "The interlock's margins")
        .need("devices", named(device()), "The instruments, under names of your choice")
        .key("approvals", approvals(), "Which commands wait for a person")
        .key("stages", stages(), "Each stage's own limits, and what it takes to leave it")
        .key("notify", list(recipient()), "Who is told what")
        .define(
            "limits",
            keys().minMax(number()).key("max_rate_per_min", number(), "The fastest change allowed"))
        .define(
            "envelope",
            keys()
                .key("temperature_c", ref("limits"), "Of the liquid")
                .key("ph", ref("limits"), "Of the liquid")
                .key("stir_rpm", ref("limits"), "The stirrer's speed")
                .quantities(ref("limits")))
        .define(
            "mqtt",
            keys()
                .need("broker", text(), "tcp://host:1883 or ssl://host:8883")
                .need("topic", text(), "The device's own topic")
                .key("username", text(), "For the broker")
                .key("password", text(), "Prefer password_env")
                .key("password_env", text(), "The environment variable that holds the password")
                .key("ca_file", text(), "PEM certificates to trust"));
  }

  private static Shape section(Scope scope) {
    return keys().settings(setting -> setting.scope() == scope);
  }

  private static Shape device() {
    String port = "A path, COM3, usb:VENDOR:PRODUCT:SERIAL or tcp://host:port";
    return keys()
        .need(
            "instrument",
            suchAs(Instruments.all().stream().map(Instrument::name).toList()),
            "A built-in instrument, or a profile's name or path")
        .key("role", oneOf(Role.values()), "What it does, if it can do several things")
        .key("serial", keys().need("port", text(), port).lineKeys(), "A serial link")
        .key("mqtt", ref("mqtt"), "A link through a broker")
        .key(
            "plc",
            keys()
                .key("url", text(), "modbus-tcp://host:502 or opc.tcp://host:4840")
                .key("port", text(), "For Modbus RTU. " + port)
                .key("unit", whole(0, 255), "The Modbus unit")
                .lineKeys(),
            "A Modbus or OPC UA link")
        .key(
            "requires",
            keys()
                .need("device", text(), "The device that is looked at")
                .key("is", oneOf("on", "off", "open", "closed"), "Its state")
                .key("quantity", text(), "One of its readings")
                .minMax(number())
                .orList(),
            "What must hold while it runs")
        .settings(setting -> !setting.scope().roles().isEmpty());
  }

  private static Shape approvals() {
    return keys()
        .need(
            "commands",
            list(
                keys()
                    .need("do", oneOf(ApprovalRules.Kind.values()), "The action")
                    .key("device", text(), "Only on this device")
                    .key("above", number(), "Only above this amount")
                    .key("below", number(), "Only below this amount")),
            "The commands that are held")
        .key("timeout", duration(), "How long a request is good for")
        .key("approvers", list(text()), "Who may approve; anyone if left out");
  }

  private static Shape stages() {
    Shape runs = whole(0, 1e7);
    Map<Stage, Shape> exits =
        Map.of(
            Stage.SIMULATION,
                keys()
                    .key("runs", runs, "Runs needed")
                    .key("safe_rate", number(0, 1), "The share that must keep the envelope"),
            Stage.SHADOW,
                keys()
                    .key("runs", runs, "Runs needed")
                    .key("success_over", number(0, 1), "The share of successes to exceed"),
            Stage.SUPERVISED, keys().key("clean_runs", runs, "Clean runs needed"));
    Shape stages = keys();
    for (Stage stage : Stage.values()) {
      Shape entry = keys().key("envelope", ref("envelope"), "Narrows the bench's envelope");
      stages.key(
          stage.word(),
          exits.containsKey(stage)
              ? entry.key("exit", exits.get(stage), "What it takes to leave the stage")
              : entry,
          "The " + stage.word() + " stage");
    }
    return stages;
  }

  private static Shape recipient() {
    return keys()
        .key("webhook", text(), "An address to post to")
        .key("webhook_env", text(), "The environment variable that holds one")
        .key("mqtt", ref("mqtt"), "A topic to publish on")
        .key("events", list(oneOf(Recipient.News.values())), "Only these")
        .key("stages", list(oneOf(Stage.values())), "Only in these");
  }
}
