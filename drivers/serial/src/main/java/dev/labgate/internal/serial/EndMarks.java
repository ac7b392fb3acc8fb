package dev.labgate.internal.serial;

import org.jspecify.annotations.Nullable;

/** Messages that end at one of some characters. An endless one comes in pieces. */
final class EndMarks implements Framing {
  static final String CR_OR_LF = "\r\n";
  static final int LONGEST = 400;
  private static final char XON = 0x11;
  private static final char XOFF = 0x13;

  private final String marks;
  private final String forBlank;
  private final StringBuilder partial = new StringBuilder();

  /** {@code forBlank} stands for a blank message; if it is empty, those are skipped. */
  EndMarks(String marks, String forBlank) {
    this.marks = marks;
    this.forBlank = forBlank;
  }

  static boolean isFlowControl(char next) {
    return next == XON || next == XOFF;
  }

  @Override
  public @Nullable String take(char next) {
    boolean end = marks.indexOf(next) >= 0;
    if (!end && !isFlowControl(next) && !(partial.isEmpty() && " \r\n".indexOf(next) >= 0)) {
      partial.append(next);
    }
    if (!end && partial.length() < LONGEST) {
      return null;
    }
    String message = partial.isEmpty() ? forBlank : partial.toString().stripTrailing();
    dropPartial();
    return message.isEmpty() ? null : message;
  }

  @Override
  public String partial() {
    return partial.toString();
  }

  @Override
  public void dropPartial() {
    partial.setLength(0);
  }
}
