package dev.labgate.internal.profile;

/** The quantity is {@code raw * factor + offset}. Conversions of units are folded in. */
public record Scale(double factor, double offset) {
  public static final Scale NONE = new Scale(1, 0);

  public double toQuantity(double raw) {
    return raw * factor + offset;
  }

  public double toRaw(double quantity) {
    return (quantity - offset) / factor;
  }

  public Scale then(Scale next) {
    return new Scale(factor * next.factor, next.toQuantity(offset));
  }
}
