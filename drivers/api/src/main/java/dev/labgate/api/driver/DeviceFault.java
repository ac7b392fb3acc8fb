package dev.labgate.api.driver;

import dev.labgate.api.Command;
import java.util.Locale;

/** Why a driver could not finish a call. The message is for the person at the bench. */
public final class DeviceFault extends Exception {
  private static final long serialVersionUID = 1;
  private static final int QUOTE_LENGTH = 80;

  enum Kind {
    SILENT,
    REFUSED,
    GARBLED,
    REJECTED,
    OVERTAKEN
  }

  private final Kind kind;
  private final String reason;

  DeviceFault(Kind kind, String reason) {
    super(reason, null, false, false);
    this.kind = kind;
    this.reason = reason;
  }

  /** No answer, or a link that is down. */
  public static DeviceFault silent(String reason) {
    return new DeviceFault(Kind.SILENT, reason);
  }

  /** A person must act first; the reason says how. */
  public static DeviceFault refused(String reason) {
    return new DeviceFault(Kind.REFUSED, reason);
  }

  /** An answer that makes no sense or is not the one wanted. A poll's readings are then bad. */
  public static DeviceFault garbled(String reason) {
    return new DeviceFault(Kind.GARBLED, reason);
  }

  /** The command certainly had no effect, even if it was sent. */
  public static DeviceFault rejected(String reason) {
    return new DeviceFault(Kind.REJECTED, reason);
  }

  public static DeviceFault unsupported(Command command) {
    return rejected("this instrument does not take " + command);
  }

  /** A device's words, quoted, cut short and reduced to printable ASCII for use in a reason. */
  public static String quote(String raw) {
    StringBuilder text = new StringBuilder("\"");
    int next = 0;
    while (next < raw.length() && text.length() <= QUOTE_LENGTH) {
      char c = raw.charAt(next++);
      text.append(
          c >= ' ' && c <= '~'
              ? String.valueOf(c)
              : String.format(Locale.ROOT, "\\x%02X", (int) c));
    }
    return text.append(next < raw.length() ? "\"..." : "\"").toString();
  }

  public String reason() {
    return reason;
  }

  /** Whether a person must act first. */
  public boolean isRefusal() {
    return kind == Kind.REFUSED;
  }

  Kind kind() {
    return kind;
  }
}
