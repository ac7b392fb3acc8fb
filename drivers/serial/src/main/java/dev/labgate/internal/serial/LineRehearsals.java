package dev.labgate.internal.serial;

import dev.labgate.api.bench.Device;
import dev.labgate.api.driver.Driver;
import dev.labgate.internal.conform.Rehearsals;
import dev.labgate.internal.conform.Trial;
import dev.labgate.internal.profile.Manners;
import dev.labgate.internal.profile.Profile;
import java.util.Objects;
import java.util.Optional;

/** Puts line profiles through the conformance suite. */
public final class LineRehearsals implements Rehearsals {
  @Override
  public Optional<Trial> trial(Device device, Profile profile) {
    return profile.manners() instanceof Manners.Lines lines
        ? Optional.of(
            new Trial(
                device,
                () -> new Lines(lines.requestEnd(), lines.replyEnd(), lines.echo()),
                profile.examples(),
                true))
        : Optional.empty();
  }

  /** An instrument that speaks lines of text. */
  static class Lines extends StandInWire {
    private final String requestEnd;
    private final String replyEnd;
    private final boolean echo;

    Lines(String requestEnd, String replyEnd, boolean echo) {
      this.requestEnd = requestEnd;
      this.replyEnd = replyEnd;
      this.echo = echo;
    }

    @Override
    public Driver driver(Device device) {
      return Objects.requireNonNull(SerialProvider.driver(device, this, opener()));
    }

    @Override
    protected String request(String bytes) {
      return bytes.endsWith(requestEnd)
          ? bytes.substring(0, bytes.length() - requestEnd.length())
          : "unended " + bytes;
    }

    @Override
    protected String frame(String request, String reply) {
      return (echo ? request + replyEnd : "") + reply + replyEnd;
    }

    @Override
    protected Kind kind() {
      return Kind.TEXT;
    }
  }
}
