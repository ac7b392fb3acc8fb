package dev.labgate.internal.files;

import com.fasterxml.jackson.annotation.JsonInclude.Include;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.EnumNamingStrategies.SnakeCaseStrategy;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.annotation.EnumNaming;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.introspect.AnnotatedParameter;
import com.fasterxml.jackson.databind.introspect.JacksonAnnotationIntrospector;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.labgate.interlock.Alarm;
import dev.labgate.interlock.Unproved;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Executable;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/**
 * The one JSON mapper, which binds records.
 *
 * <p>{@code timeS} is written as {@code time_s}, and null as null. Numbers read back as the very
 * doubles that were written. On reading, unknown keys are ignored, and each component of a record
 * is required unless it is {@code Nullable} or marked as a {@code JsonProperty}. One that is
 * written only if {@code NON_EMPTY} reads as empty when it is absent.
 */
public final class Json {
  public static final ObjectMapper MAPPER =
      JsonMapper.builder()
          .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
          .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .annotationIntrospector(new RequiredUnlessMarked())
          .addMixIn(Unproved.class, AgeInSeconds.class)
          .addMixIn(Alarm.State.class, LowerCase.class)
          .build();

  // Mix-ins, since the interlock does not depend on Jackson.

  private interface AgeInSeconds {
    @JsonProperty("age_s")
    double ageSeconds();
  }

  @EnumNaming(SnakeCaseStrategy.class)
  private interface LowerCase {}

  private static final class RequiredUnlessMarked extends JacksonAnnotationIntrospector {
    @Override
    public Boolean hasRequiredMarker(AnnotatedMember member) {
      return member instanceof AnnotatedParameter parameter
          && parameter.getMember() instanceof Executable creator
          && !parameter.hasAnnotation(JsonProperty.class)
          && !parameter.hasAnnotation(JsonUnwrapped.class)
          && !mayBeEmpty(parameter)
          && !creator.getAnnotatedParameterTypes()[parameter.getIndex()].isAnnotationPresent(
              Nullable.class);
    }

    @Override
    public JsonSetter.Value findSetterInfo(Annotated member) {
      if (mayBeEmpty(member)) {
        return JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY);
      }
      return member instanceof AnnotatedMember one && hasRequiredMarker(one)
          ? JsonSetter.Value.forValueNulls(Nulls.FAIL)
          : super.findSetterInfo(member);
    }

    private boolean mayBeEmpty(Annotated member) {
      return findPropertyInclusion(member).getValueInclusion() == Include.NON_EMPTY;
    }
  }

  private Json() {}

  /** For what another program sends: refuses deep nesting, repeated keys and trailing text. */
  public static ObjectMapper strict(int maxDepth, int maxNumberLength) {
    StreamReadConstraints limits =
        StreamReadConstraints.builder()
            .maxNestingDepth(maxDepth)
            .maxNumberLength(maxNumberLength)
            .build();
    return JsonMapper.builder(JsonFactory.builder().streamReadConstraints(limits).build())
        .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
        .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
        .build();
  }

  public static ObjectNode object() {
    return MAPPER.createObjectNode();
  }

  /** A whole number gets no decimals, so that it reads as it was typed. */
  public static JsonNode number(double value) {
    JsonNodeFactory nodes = MAPPER.getNodeFactory();
    return value == (int) value ? nodes.numberNode((int) value) : nodes.numberNode(value);
  }

  /** A record or a map gives an {@code ObjectNode}, and a list an {@code ArrayNode}. */
  @SuppressWarnings("TypeParameterUnusedInFormals")
  public static <T extends JsonNode> T tree(Object value) {
    return MAPPER.valueToTree(value);
  }

  /** Throws {@link IllegalArgumentException} if the tree does not fit the type. */
  public static <T> T bind(JsonNode tree, Class<T> type) {
    try {
      return MAPPER.treeToValue(tree, type);
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException(e.getOriginalMessage(), e);
    }
  }

  /** On one line, in UTF-8. */
  public static byte[] bytes(Object value) {
    try {
      return MAPPER.writeValueAsBytes(value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Indented, with a final line feed. */
  public static String pretty(Object value) {
    return tree(value).toPrettyString().replace("\r\n", "\n") + "\n";
  }

  public static String sha256(JsonNode json) {
    return Sha256.of(new String(bytes(json), StandardCharsets.UTF_8));
  }
}
