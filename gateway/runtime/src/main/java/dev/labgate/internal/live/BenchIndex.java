package dev.labgate.internal.live;

import dev.labgate.api.bench.Bench;
import dev.labgate.api.bench.Device;
import dev.labgate.api.bench.Link;
import dev.labgate.api.bench.Role;
import dev.labgate.internal.files.AtomicFile;
import dev.labgate.internal.files.Json;
import dev.labgate.internal.files.SecretVariables;
import dev.labgate.internal.files.Sha256;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The names and data directories under which this machine has driven each physical bench. Two bench
 * files are of one bench if they share an output's address. Each entry is a directory, which also
 * has a copy of its latch.
 */
public final class BenchIndex {
  private static final int FORMAT = 1;
  private static final int LARGEST_BYTES = 65_536;
  private static final String FILE = "bench.json";

  /**
   * One name and data directory of a bench.
   *
   * @param outputs hashes of their addresses, since other users can read this
   */
  private record Stored(
      int format, String name, String data, Set<String> outputs, Set<String> secretVariables) {}

  /** {@code copy} is the entry's own directory. */
  record Entry(String name, Path dataDir, Path copy, Set<String> secretVariables) {}

  private final List<Path> directories;

  BenchIndex(List<Path> directories) {
    this.directories = directories;
  }

  /** The user's own outlives a clean-up of the shared one, which other users see too. */
  public static BenchIndex ofMachine() {
    Path own = UserDirectories.state().resolve("benches");
    Path shared = Path.of("/var/tmp");
    return new BenchIndex(
        UserDirectories.locks().isEmpty() && Files.isDirectory(shared)
            ? List.of(own, shared.resolve("labgate-benches"))
            : List.of(own));
  }

  List<Path> directories() {
    return directories;
  }

  /** Enters the bench wherever it can, and gives the directories for copies of its latch. */
  List<Path> register(Bench bench, Path dataDir) throws IOException {
    String data = absolute(dataDir).toString();
    String key =
        BenchKey.of(bench.name())
            + "-"
            + Sha256.of(data + System.getProperty("user.name")).substring(0, 12);
    Stored stored =
        new Stored(
            FORMAT, bench.name(), data, outputs(bench, device -> true), SecretVariables.names());
    List<Path> copies = new ArrayList<>();
    IOException failure = null;
    for (Path directory : stored.outputs().isEmpty() ? List.<Path>of() : directories) {
      try {
        if (!directory.equals(directories.get(0)) && Files.notExists(directory)) {
          BenchLock.share(Files.createDirectories(directory), BenchLock.SHARED_DIRECTORY);
        }
        Path file = directory.resolve(key).resolve(FILE);
        if (!read(file).equals(Optional.of(stored))) {
          AtomicFile.write(file, Json.MAPPER.writeValueAsString(stored));
        }
        copies.add(directory.resolve(key));
      } catch (IOException e) {
        failure = e;
      }
    }
    if (copies.isEmpty() && failure != null) {
      throw failure;
    }
    return copies;
  }

  List<Entry> entriesOf(Bench bench) {
    Set<String> outputs = outputs(bench, device -> true);
    return entries(stored -> !Collections.disjoint(stored.outputs(), outputs));
  }

  /** Those that share its vessel. Two rigs may share a circulator, but not a pump. */
  List<Entry> entriesOfVessel(Bench bench) {
    Set<String> pumps = outputs(bench, device -> device.role() == Role.PUMP);
    return entries(stored -> !Collections.disjoint(stored.outputs(), pumps));
  }

  static Path absolute(Path dataDir) {
    return dataDir.toAbsolutePath().normalize();
  }

  /** An exam or a case does not say which bench's passwords are in the environment. */
  public void withholdSecretsOfAllBenches() {
    entries(stored -> true).stream()
        .filter(entry -> entry.copy().startsWith(directories.get(0)))
        .forEach(entry -> SecretVariables.add(entry.secretVariables()));
  }

  /** The names that this bench has had, its own first. */
  public List<String> namesOf(Bench bench) {
    Map<String, String> byKey = new LinkedHashMap<>();
    Stream.concat(Stream.of(bench.name()), entriesOf(bench).stream().map(Entry::name))
        .forEach(name -> byKey.putIfAbsent(BenchKey.of(name), name));
    return List.copyOf(byKey.values());
  }

  /**
   * An emulator has made these ports, so what was behind them before is gone. A lab's broker is not
   * its own, so only earlier emulations on that are forgotten.
   */
  public void forget(Bench emulated, boolean ownBroker, String emulatedMark) {
    Set<String> all = outputs(emulated, device -> true);
    Set<String> made =
        outputs(emulated, device -> ownBroker || !(device.link() instanceof Link.Mqtt));
    for (Entry entry :
        entries(
            stored ->
                !Collections.disjoint(
                    stored.outputs(), stored.name().contains(emulatedMark) ? all : made))) {
      try (Stream<Path> files = Files.walk(entry.copy())) {
        // Another user's cannot be deleted, and then still counts.
        files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  private List<Entry> entries(Predicate<Stored> wanted) {
    List<Entry> entries = new ArrayList<>();
    for (Path directory : directories) {
      for (File copy : Objects.requireNonNullElse(directory.toFile().listFiles(), new File[0])) {
        read(copy.toPath().resolve(FILE))
            .filter(wanted)
            .ifPresent(
                stored ->
                    entries.add(
                        new Entry(
                            stored.name(),
                            Path.of(stored.data()),
                            copy.toPath(),
                            stored.secretVariables())));
      }
    }
    return entries;
  }

  /**
   * Anyone can leave a file here, so one that does not read must not keep every bench from running.
   */
  private static Optional<Stored> read(Path file) {
    try {
      return Files.isRegularFile(file) && Files.size(file) <= LARGEST_BYTES
          ? Optional.ofNullable(Json.MAPPER.readValue(file.toFile(), Stored.class))
          : Optional.empty();
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  private static Set<String> outputs(Bench bench, Predicate<Device> counts) {
    return bench.devices().stream()
        .filter(
            device ->
                device.role() != Role.SENSOR
                    && !(device.link() instanceof Link.None)
                    && counts.test(device))
        .map(device -> Sha256.of(device.instrument().name() + " " + address(device.link())))
        .collect(Collectors.toCollection(TreeSet::new));
  }

  /**
   * What no other bench may use beside this device: its serial port, and its address if it is an
   * output.
   */
  static List<String> claims(Device device) {
    Link line = device.link() instanceof Link.Rtu rtu ? rtu.line() : device.link();
    if (line instanceof Link.Serial serial) {
      return List.of("port " + serial.port());
    }
    return device.role() == Role.SENSOR || line instanceof Link.None
        ? List.of()
        : List.of(device.instrument().name() + " " + address(device.link()));
  }

  private static String address(Link link) {
    if (link instanceof Link.Serial serial) {
      return serial.port();
    } else if (link instanceof Link.Mqtt mqtt) {
      return mqtt.broker() + " " + mqtt.topic();
    } else if (link instanceof Link.Rtu rtu) {
      return address(rtu.line()) + " " + rtu.unit();
    }
    return link.toString();
  }
}
