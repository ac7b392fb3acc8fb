package dev.labgate.internal.profile;

/**
 * Literal text in which {@code {value}} stands, at most once, for a value, and {@code {*}} for any
 * text. It is no regular expression, so none can be slow.
 */
public record Template(String text) {
  public static final String VALUE = "{value}";
  public static final String ANYTHING = "{*}";

  public boolean hasValue() {
    return text.contains(VALUE);
  }

  public String with(String value) {
    return text.replace(VALUE, value);
  }
}
