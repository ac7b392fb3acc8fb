package dev.labgate.api.bench;

import java.util.EnumMap;
import org.jspecify.annotations.Nullable;

/** Values for some {@link Setting}s. The others read as their defaults. Immutable. */
public final class Settings {
  public static final Settings NONE = new Settings(new EnumMap<>(Setting.class));

  private final EnumMap<Setting, Object> values;

  private Settings(EnumMap<Setting, Object> values) {
    this.values = values;
  }

  public double number(Setting setting) {
    return (Double) values.getOrDefault(setting, setting.fallback());
  }

  public String text(Setting setting) {
    return (String) values.getOrDefault(setting, setting.fallback());
  }

  /** Whether a value was given, as opposed to left at its default. */
  public boolean has(Setting setting) {
    return values.containsKey(setting);
  }

  /** Sets a number, which must be in the setting's range. */
  public Settings with(Setting setting, double value) {
    return put(setting, value, setting.isNumber() && setting.range().contains(value));
  }

  /** Sets a text, which must be among the setting's choices if it has any. */
  public Settings with(Setting setting, String value) {
    boolean offered = setting.choices().isEmpty() || setting.choices().contains(value);
    return put(setting, value, !setting.isNumber() && offered);
  }

  /** These settings with {@code changes} laid over them. */
  public Settings and(Settings changes) {
    EnumMap<Setting, Object> merged = new EnumMap<>(values);
    merged.putAll(changes.values);
    return new Settings(merged);
  }

  private Settings put(Setting setting, Object value, boolean valid) {
    if (!valid) {
      throw new IllegalArgumentException(setting.key() + " cannot be " + value);
    }
    EnumMap<Setting, Object> changed = new EnumMap<>(values);
    changed.put(setting, value);
    return new Settings(changed);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Settings settings && values.equals(settings.values);
  }

  @Override
  public int hashCode() {
    return values.hashCode();
  }

  @Override
  public String toString() {
    return values.toString();
  }
}
