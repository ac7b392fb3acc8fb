package dev.labgate.internal.serial;

import dev.labgate.api.Clock;
import dev.labgate.api.bench.Device;
import dev.labgate.api.bench.Setting;
import dev.labgate.api.driver.Call;
import dev.labgate.api.driver.DeviceFault;
import dev.labgate.internal.driver.Points;
import dev.labgate.internal.driver.RawNumbers;
import dev.labgate.internal.driver.Templates;
import dev.labgate.internal.profile.CommandStep;
import dev.labgate.internal.profile.Point;
import dev.labgate.internal.profile.Profile;
import dev.labgate.internal.profile.ProtocolOptions;
import dev.labgate.internal.profile.Template;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** A profile's requests and replies on a line of text. */
final class LinePoints implements Points {
  private static final int MOST_WARNINGS = 8;

  private final Device device;
  private final Profile profile;
  private final ProtocolOptions.Lines protocolOptions;
  private final Template proof;
  private final Clock clock;
  private final LineExchange lineExchange;

  /** Several readings may come from one reply. */
  private final Map<String, List<Raw>> replies = new HashMap<>();

  private final Set<String> warnings = new LinkedHashSet<>();
  private boolean initialised;

  LinePoints(Device device, Profile profile, TextLine line, Clock clock) {
    this.device = device;
    this.profile = profile;
    this.clock = clock;
    protocolOptions = (ProtocolOptions.Lines) profile.protocolOptions();
    Point.Line hail = (Point.Line) Objects.requireNonNull(profile.identity()).point();
    proof = Objects.requireNonNull(hail.reply());
    line.frameBy(new EndMarks(EndMarks.CR_OR_LF + protocolOptions.replyEnd(), ""));
    LineProtocol lineProtocol =
        new LineProtocol(
            DeviceFault.quote(proof.text()),
            protocolOptions.requestEnd(),
            hail.request().text(),
            text -> Templates.fits(proof, text),
            this::isRestart,
            protocolOptions.afterReplySeconds(),
            protocolOptions.afterOrderSeconds());
    lineExchange =
        new LineExchange(
            device,
            line,
            clock,
            lineProtocol,
            (identity, call) -> verify(identity),
            this::takeUnasked);
    lineExchange.expectEchoes(protocolOptions.echo());
  }

  private void verify(String identity) throws DeviceFault {
    initialised = false;
    String expected = device.text(Setting.STORED_NAME);
    if (!proof.hasValue()) {
      LineExchange.refuseStoredName(device);
    } else if (!expected.isEmpty()
        && !Templates.fits(
            new Template(proof.with(expected.toLowerCase(Locale.ROOT)).toLowerCase(Locale.ROOT)),
            identity.toLowerCase(Locale.ROOT))) {
      throw lineExchange.stranger(
          DeviceFault.refused(
              "found "
                  + DeviceFault.quote(identity)
                  + ", expected the name "
                  + DeviceFault.quote(expected)
                  + "; check whether two ports are swapped"));
    }
  }

  private Optional<ProtocolOptions.Meaning> meaning(String text) {
    for (ProtocolOptions.Unasked each : protocolOptions.unasked()) {
      if (Templates.fits(each.line(), text)) {
        return Optional.of(each.meaning());
      }
    }
    return Optional.empty();
  }

  private boolean isRestart(String text) {
    return meaning(text).equals(Optional.of(ProtocolOptions.Meaning.RESTART));
  }

  private boolean takeUnasked(String text) {
    Optional<ProtocolOptions.Meaning> meaning = meaning(text);
    if (isRestart(text)) {
      lineExchange.loseStep();
      if (lineExchange.identified()) {
        warnings.add("it restarted");
      }
    } else if (meaning.equals(Optional.of(ProtocolOptions.Meaning.WARNING))
        && warnings.size() < MOST_WARNINGS) {
      warnings.add("it says " + DeviceFault.quote(text));
    }
    return meaning.isPresent();
  }

  @Override
  public boolean connect(Call call) throws DeviceFault {
    replies.clear();
    lineExchange.connect(call);
    boolean needed = !initialised;
    if (needed && !call.readOnly()) {
      for (CommandStep.Write step : profile.init()) {
        write(step.point(), 0, call);
      }
      initialised = true;
    }
    return needed;
  }

  @Override
  public void connectToStop(Call call) throws DeviceFault {
    lineExchange.connectToStop(call);
  }

  @Override
  public String identity() {
    return lineExchange.identity();
  }

  @Override
  public Raw read(Point point, Call call) throws DeviceFault {
    Point.Line query = (Point.Line) point;
    String request = query.request().text();
    Template pattern = Objects.requireNonNull(query.reply());
    List<Raw> heard = replies.computeIfAbsent(request, unused -> new ArrayList<>());
    double value =
        lineExchange.number(
            turn -> {
              if (turn == heard.size()) {
                lineExchange.send(request, call);
                heard.add(new Raw(Double.NaN, answer(pattern, false, call), clock.nanos()));
              }
              String text = heard.get(turn).text();
              double found = RawNumbers.read(pattern, query.notation(), text);
              if (Double.isNaN(found)) {
                // It may be any line, with the true answer behind it.
                throw lineExchange.nonsense(text);
              }
              lineExchange.understood();
              return found;
            });
    return new Raw(value, DeviceFault.quote(heard.get(0).text()), heard.get(0).takenNanos());
  }

  @Override
  public void write(Point point, double raw, Call call) throws DeviceFault {
    write(point, raw, false, call);
  }

  @Override
  public void writeToStop(Point point, double raw, Call call) throws DeviceFault {
    write(point, raw, true, call);
  }

  private void write(Point point, double raw, boolean stopping, Call call) throws DeviceFault {
    Point.Line order = (Point.Line) point;
    String request =
        order.request().hasValue()
            ? order.request().with(RawNumbers.write(raw, order.notation()))
            : order.request().text();
    lineExchange.order(request, call);
    Template acknowledgement = order.reply();
    if (acknowledgement == null) {
      return; // Any echo or refusal is dropped in the pause before the next request.
    }
    String text = answer(acknowledgement, stopping, call);
    if (isRefusal(text)) {
      throw DeviceFault.rejected("it refused " + request + " with " + DeviceFault.quote(text));
    }
    boolean fits =
        acknowledgement.hasValue()
            ? RawNumbers.read(acknowledgement, order.notation(), text) == raw
            : Templates.fits(acknowledgement, text);
    if (!fits) {
      throw lineExchange.nonsense(text);
    }
  }

  /**
   * A pattern with a name or a unit in it tells the reply from a line that the instrument sends of
   * its own accord. A bare number cannot, so the first line is then the reply. So it is within a
   * stop, whose next step must not wait.
   */
  private String answer(Template reply, boolean stopping, Call call) throws DeviceFault {
    boolean named = !stopping && hasLetter(reply.with(""));
    return lineExchange.answer(
        text -> !named || Templates.fits(reply, text) || isRefusal(text),
        call.replyDeadlineNanos(),
        call);
  }

  private static boolean hasLetter(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (Character.isLetter(text.charAt(i))) {
        return true;
      }
    }
    return false;
  }

  private boolean isRefusal(String text) {
    for (Template refusal : protocolOptions.refusals()) {
      if (Templates.fits(refusal, text)) {
        return true;
      }
    }
    return false;
  }

  @Override
  public void pause(Call call) throws DeviceFault {
    lineExchange.pause(RETRY_NANOS, call);
  }

  @Override
  public List<String> takeWarnings() {
    List<String> taken = List.copyOf(warnings);
    warnings.clear();
    return taken;
  }

  @Override
  public void disconnect() {
    lineExchange.close();
  }
}
