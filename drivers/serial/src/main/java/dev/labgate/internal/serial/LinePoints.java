package dev.labgate.internal.serial;

import dev.labgate.api.Clock;
import dev.labgate.api.bench.Device;
import dev.labgate.api.bench.Setting;
import dev.labgate.api.driver.Call;
import dev.labgate.api.driver.DeviceFault;
import dev.labgate.internal.driver.Numerals;
import dev.labgate.internal.driver.Points;
import dev.labgate.internal.driver.Templates;
import dev.labgate.internal.profile.Manners;
import dev.labgate.internal.profile.Point;
import dev.labgate.internal.profile.Profile;
import dev.labgate.internal.profile.Step;
import dev.labgate.internal.profile.Template;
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
  private final Manners.Lines manners;
  private final Template proof;
  private final Clock clock;
  private final Dialogue dialogue;

  /** Several readings may come from one reply. */
  private final Map<String, Raw> replies = new HashMap<>();

  private final Set<String> warnings = new LinkedHashSet<>();
  private boolean initialised;

  LinePoints(Device device, Profile profile, TextLine line, Clock clock) {
    this.device = device;
    this.profile = profile;
    this.clock = clock;
    manners = (Manners.Lines) profile.manners();
    Point.Line hail = (Point.Line) Objects.requireNonNull(profile.identity()).point();
    proof = Objects.requireNonNull(hail.reply());
    line.frameBy(new EndMarks(EndMarks.CR_OR_LF + manners.replyEnd(), ""));
    Dialect dialect =
        new Dialect(
            DeviceFault.quote(proof.text()),
            manners.requestEnd(),
            hail.request().text(),
            text -> Templates.fits(proof, text),
            this::isRestart,
            manners.afterReplySeconds(),
            manners.afterOrderSeconds());
    dialogue =
        new Dialogue(
            device, line, clock, dialect, (identity, call) -> verify(identity), this::takeUnasked);
  }

  private void verify(String identity) throws DeviceFault {
    initialised = false;
    String expected = device.text(Setting.STORED_NAME);
    if (!proof.hasValue()) {
      Dialogue.refuseStoredName(device);
    } else if (!expected.isEmpty()
        && !Templates.fits(
            new Template(proof.with(expected.toLowerCase(Locale.ROOT)).toLowerCase(Locale.ROOT)),
            identity.toLowerCase(Locale.ROOT))) {
      throw dialogue.stranger(
          DeviceFault.refused(
              "found "
                  + DeviceFault.quote(identity)
                  + ", expected the name "
                  + DeviceFault.quote(expected)
                  + "; check whether two ports are swapped"));
    }
  }

  private Optional<Manners.Meaning> meaning(String text) {
    return manners.unasked().stream()
        .filter(each -> Templates.fits(each.line(), text))
        .map(Manners.Unasked::meaning)
        .findFirst();
  }

  private boolean isRestart(String text) {
    return meaning(text).equals(Optional.of(Manners.Meaning.RESTART));
  }

  private boolean takeUnasked(String text) {
    Optional<Manners.Meaning> meaning = meaning(text);
    if (isRestart(text)) {
      dialogue.loseStep();
      if (dialogue.identified()) {
        warnings.add("it restarted");
      }
    } else if (meaning.equals(Optional.of(Manners.Meaning.WARNING))
        && warnings.size() < MOST_WARNINGS) {
      warnings.add("it says " + DeviceFault.quote(text));
    }
    return meaning.isPresent();
  }

  @Override
  public boolean connect(Call call) throws DeviceFault {
    replies.clear();
    dialogue.connect(call);
    boolean needed = !initialised;
    if (needed && !call.readOnly()) {
      for (Step.Write step : profile.init()) {
        write(step.point(), 0, call);
      }
      initialised = true;
    }
    return needed;
  }

  @Override
  public void connectToStop(Call call) throws DeviceFault {
    dialogue.connectToStop(call);
  }

  @Override
  public String identity() {
    return dialogue.identity();
  }

  @Override
  public Raw read(Point point, Call call) throws DeviceFault {
    Point.Line query = (Point.Line) point;
    String request = query.request().text();
    Raw reply = replies.get(request);
    if (reply == null) {
      dialogue.send(request, call);
      reply = new Raw(Double.NaN, answer(request, call), clock.nanos());
      replies.put(request, reply);
    }
    double value =
        Numerals.read(Objects.requireNonNull(query.reply()), query.notation(), reply.text());
    if (Double.isNaN(value)) {
      throw dialogue.nonsense(reply.text()); // It may be any line, with the true answer behind it.
    }
    dialogue.understood();
    return new Raw(value, DeviceFault.quote(reply.text()), reply.takenNanos());
  }

  @Override
  public void write(Point point, double raw, Call call) throws DeviceFault {
    Point.Line order = (Point.Line) point;
    String value = Numerals.write(raw, order.notation());
    String request = order.request().with(value);
    dialogue.order(request, call);
    Template acknowledgement = order.reply();
    if (acknowledgement == null) {
      return; // Any echo or refusal is dropped in the pause before the next request.
    }
    String text = answer(request, call);
    if (manners.refusals().stream().anyMatch(refusal -> Templates.fits(refusal, text))) {
      throw DeviceFault.rejected("it refused " + request + " with " + DeviceFault.quote(text));
    }
    boolean fits =
        acknowledgement.hasValue()
            ? Numerals.read(acknowledgement, order.notation(), text) == raw
            : Templates.fits(acknowledgement, text);
    if (!fits) {
      throw dialogue.nonsense(text);
    }
  }

  private String answer(String request, Call call) throws DeviceFault {
    long deadline = call.replyDeadlineNanos();
    String text = dialogue.answer(deadline, call);
    if (!manners.echo()) {
      return text;
    } else if (!text.equals(request)) {
      throw dialogue.nonsense(text);
    }
    return dialogue.answer(deadline, call);
  }

  @Override
  public void pause(Call call) throws DeviceFault {
    dialogue.pause(RETRY_NANOS, call);
  }

  @Override
  public List<String> takeWarnings() {
    List<String> taken = List.copyOf(warnings);
    warnings.clear();
    return taken;
  }

  @Override
  public void disconnect() {
    dialogue.close();
  }
}
