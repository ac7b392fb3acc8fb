package dev.labgate.internal.profile;

import dev.labgate.api.Command;
import dev.labgate.api.Quantity;
import dev.labgate.api.bench.Device;
import dev.labgate.api.bench.Instrument;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An instrument's protocol, as a file describes it.
 *
 * @param source the file's absolute path, or the name of a shipped profile
 * @param init sent after each identification, so it must leave the outputs alone
 */
public record Profile(
    String source,
    ProtocolOptions protocolOptions,
    @Nullable Identity identity,
    List<CommandStep.Write> init,
    List<ProfileReading> readings,
    Map<ProfileCommand, List<CommandStep>> commands,
    List<Example> examples)
    implements Instrument.Protocol {
  public Profile {
    init = List.copyOf(init);
    readings = List.copyOf(readings);
    // In a fixed order, since a campaign's fingerprint hashes this record's text.
    commands = Collections.unmodifiableMap(new TreeMap<>(commands));
    examples = List.copyOf(examples);
  }

  /**
   * How the instrument shows what it is. On a line, the point's reply is the proof, and its {@code
   * {value}} the stored name. A register or node must read {@code expected}.
   */
  public record Identity(Point point, double expected) {}

  public static Optional<Profile> of(Device device) {
    return device.instrument().protocol() instanceof Profile profile
        ? Optional.of(profile)
        : Optional.empty();
  }

  /** What to tell the user of a device that is read but left as it is found. */
  public static Optional<String> skippedInit(Device device) {
    return of(device)
        .filter(profile -> !profile.init().isEmpty())
        .map(profile -> "its profile's init is not sent, so check its units");
  }

  public ProfileReading measure(Quantity quantity) {
    for (ProfileReading each : readings) {
      if (each.quantity().equals(quantity)) {
        return each;
      }
    }
    throw new NoSuchElementException("no reading of " + quantity);
  }

  @Override
  public double step(Command command) {
    return carrying(ProfileCommand.of(command).action()).map(CommandStep.Write::step).orElse(0.0);
  }

  @Override
  public Command inSteps(Command command) {
    ProfileCommand.WithValue asked = ProfileCommand.of(command);
    return carrying(asked.action())
        .map(write -> asked.action().command(write.nearest(asked.value())))
        .orElse(command);
  }

  /** The write that carries a setpoint or a speed. */
  public Optional<CommandStep.Write> carrying(ProfileCommand action) {
    if (!action.givesSetpoint()) {
      return Optional.empty();
    }
    return commands.getOrDefault(action, List.of()).stream()
        .filter(CommandStep.Write.class::isInstance)
        .map(CommandStep.Write.class::cast)
        .filter(write -> write.source() == CommandStep.Source.VALUE)
        .findFirst();
  }

  /** Those of every command. */
  public Stream<CommandStep.Write> writes() {
    return Stream.of(ProfileCommand.values())
        .flatMap(action -> commands.getOrDefault(action, List.of()).stream())
        .filter(CommandStep.Write.class::isInstance)
        .map(CommandStep.Write.class::cast);
  }

  public Stream<Point> pointsRead() {
    return Stream.concat(
        Stream.ofNullable(identity).map(Identity::point),
        readings.stream().flatMap(ProfileReading::points));
  }
}
