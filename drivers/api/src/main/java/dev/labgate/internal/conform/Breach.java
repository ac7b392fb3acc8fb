package dev.labgate.internal.conform;

/** A check has failed. The message says what the driver did. */
final class Breach extends Exception {
  private static final long serialVersionUID = 1;

  Breach(String what) {
    super(what, null, false, false);
  }

  static void unless(boolean holds, String what) throws Breach {
    if (!holds) {
      throw new Breach(what);
    }
  }
}
