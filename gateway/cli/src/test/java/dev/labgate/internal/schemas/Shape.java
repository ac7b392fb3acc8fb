package dev.labgate.internal.schemas;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.labgate.api.bench.LineSettings;
import dev.labgate.api.bench.Role;
import dev.labgate.api.bench.Setting;
import dev.labgate.internal.files.Names;
import dev.labgate.internal.files.Numbers;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A piece of a JSON Schema, draft 7. */
record Shape(ObjectNode json) {
  private static Shape of(String... types) {
    Shape shape = new Shape(JsonNodeFactory.instance.objectNode());
    if (types.length == 1) {
      shape.json.put("type", types[0]);
    } else if (types.length > 1) {
      Stream.of(types).forEach(shape.json.putArray("type")::add);
    }
    return shape;
  }

  /** A mapping that takes only the keys given to it. Like the readers, it may be left empty. */
  static Shape keys() {
    Shape shape = of("object", "null");
    shape.json.put("additionalProperties", false).putObject("properties");
    return shape;
  }

  /** A mapping whose keys the user chooses. */
  static Shape named(Shape each) {
    Shape shape = of("object", "null");
    shape.json.set("additionalProperties", each.json);
    return shape;
  }

  static Shape list(Shape each) {
    Shape shape = of("array");
    shape.json.set("items", each.json);
    return shape;
  }

  static Shape ref(String name) {
    Shape shape = of();
    shape.json.put("$ref", "#/definitions/" + name);
    return shape;
  }

  /** Any single value: the readers take {@code 7} and {@code true} as text too. */
  static Shape text() {
    return of("string", "number", "boolean");
  }

  static Shape number() {
    return of("number");
  }

  static Shape number(double min, double max) {
    return of("number").within(min, max);
  }

  static Shape whole(double min, double max) {
    return of("integer").within(min, max);
  }

  /** Seconds, or text such as {@code 45 min}. */
  static Shape duration() {
    return of("number", "string");
  }

  static Shape yesOrNo() {
    return of("boolean");
  }

  static Shape oneOf(Collection<String> words) {
    Shape shape = of();
    words.forEach(shape.json.putArray("enum")::add);
    return shape;
  }

  static Shape oneOf(String... words) {
    return oneOf(List.of(words));
  }

  static Shape oneOf(Enum<?>[] constants) {
    return oneOf(Stream.of(constants).map(constant -> Names.fold(constant.name())).toList());
  }

  /** Text for which an editor offers these. */
  static Shape suchAs(Collection<String> words) {
    Shape shape = of("string");
    words.forEach(shape.json.putArray("examples")::add);
    return shape;
  }

  static Shape file(String title) {
    Shape shape = of();
    shape
        .json
        .put("$schema", "http://json-schema.org/draft-07/schema#")
        .put("title", title)
        .setAll(keys().json);
    shape.json.put("type", "object");
    return shape
        .need("format", whole(1, 1), "The version of this file's format")
        .need("name", text(), "What reports call it");
  }

  Shape key(String key, Shape value, String meaning) {
    json.withObjectProperty("properties")
        .set(key, value.json.deepCopy().put("description", meaning));
    return this;
  }

  Shape need(String key, Shape value, String meaning) {
    json.withArrayProperty("required").add(key);
    return key(key, value, meaning);
  }

  Shape define(String name, Shape shape) {
    json.withObjectProperty("definitions").set(name, shape.json);
    return this;
  }

  /** Also takes any quantity that a profile brings, which is named with its unit at the end. */
  Shape quantities(Shape each) {
    json.putObject("patternProperties").set("^[a-z][a-z0-9_]*_[a-z0-9]+$", each.json);
    return this;
  }

  Shape orNothing() {
    ((ArrayNode) json.get("type")).add("null");
    return this;
  }

  /** A single value may stand in place of the mapping. */
  Shape orText() {
    ((ArrayNode) json.get("type")).add("string").add("number");
    return this;
  }

  /** One of these, or a list of them. */
  Shape orList() {
    Shape either = of();
    either.json.set("if", of("array").json);
    either.json.set("then", list(this).json);
    either.json.set("else", json);
    return either;
  }

  Shape within(double min, double max) {
    json.put("minimum", new BigDecimal(Numbers.plain(min)))
        .put("maximum", new BigDecimal(Numbers.plain(max)));
    return this;
  }

  /** Adds the settings that pass the test, from their own table. */
  Shape settings(Predicate<Setting> wanted) {
    for (Setting setting : Stream.of(Setting.values()).filter(wanted).toList()) {
      Shape value =
          !setting.isNumber()
              ? (setting.choices().isEmpty() ? text() : oneOf(setting.choices()))
              : (setting.key().endsWith("_s") ? duration() : number())
                  .within(setting.range().min(), setting.range().max());
      if (setting.fallback() instanceof Double usual && Double.isFinite(usual)) {
        value.json.put("default", new BigDecimal(Numbers.plain(usual)));
      }
      List<Role> roles = setting.scope().roles();
      key(
          setting.key(),
          value,
          setting.meaning()
              + (roles.isEmpty() || roles.size() == Role.values().length
                  ? ""
                  : roles.stream()
                      .map(role -> Names.fold(role.name()))
                      .collect(Collectors.joining(", ", " (", ")"))));
    }
    return this;
  }

  Shape lineKeys() {
    return key("baud", whole(50, 4_000_000), "Baud rate")
        .key("data_bits", whole(5, 8), "Data bits")
        .key("parity", oneOf(LineSettings.Parity.values()), "Parity")
        .key("stop_bits", whole(1, 2), "Stop bits")
        .key("rts_cts", yesOrNo(), "Hardware handshake");
  }

  Shape minMax(Shape each) {
    return key("min", each, "The lowest allowed").key("max", each, "The highest allowed");
  }
}
