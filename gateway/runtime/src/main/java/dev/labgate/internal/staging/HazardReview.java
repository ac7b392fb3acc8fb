package dev.labgate.internal.staging;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.labgate.api.Quantity;
import dev.labgate.api.bench.Limits;
import dev.labgate.interlock.Hazard;
import dev.labgate.interlock.Interlock;
import dev.labgate.internal.agent.Confinement;
import dev.labgate.internal.files.AcceptedHazard;
import dev.labgate.internal.files.BenchFile;
import dev.labgate.internal.files.BuiltInFiles;
import dev.labgate.internal.files.Json;
import dev.labgate.internal.files.MissingKey;
import dev.labgate.internal.files.Names;
import dev.labgate.internal.files.Numbers;
import dev.labgate.internal.files.Stage;
import dev.labgate.internal.terminal.CommandFailure;
import dev.labgate.internal.terminal.ExitCode;
import dev.labgate.internal.terminal.RunText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A bench's hazards, set against those that its owner has accepted. */
public final class HazardReview {
  /** The kind of event, and the key of a run's opening, that holds {@link #acceptedSizes}. */
  public static final String JOURNALLED = "accepted_hazards";

  /** Where a hazard stands. */
  public enum Standing {
    COVERED,
    ACCEPTED,
    OPEN,
    /** It was accepted, and has grown since. */
    LAPSED;

    public boolean waits() {
      return this == OPEN || this == LAPSED;
    }
  }

  private static final String UNCONFINED = "unconfined-agent";

  private final BenchFile file;
  private final List<Hazard> hazards;
  private final AcceptedSizes store;
  private final Map<String, AcceptedHazard> accepted = new LinkedHashMap<>();
  private final Map<String, Double> firstSizes;

  /**
   * Refuses a name in {@code safety.accept} that is no hazard of this bench.
   *
   * @param file as it was loaded, with no stage's envelope laid over it
   */
  public HazardReview(BenchFile file, Path dataDir) {
    this(file, dataDir, false);
  }

  /** With {@code outsideAgent}, for a run that an {@code exec:} agent is to drive. */
  public HazardReview(BenchFile file, Path dataDir, boolean outsideAgent) {
    this.file = file;
    boolean listed =
        outsideAgent
            || file.accepted().stream()
                .anyMatch(entry -> Names.match(entry.name(), List.of(UNCONFINED)).isPresent());
    hazards =
        Stream.concat(
                hazardsOf(file).stream(), listed ? Stream.of(unconfinedAgent()) : Stream.empty())
            .toList();
    List<String> names = hazards.stream().map(Hazard::name).toList();
    for (AcceptedHazard entry : file.accepted()) {
      String name =
          Names.match(entry.name(), names)
              .orElseThrow(
                  () ->
                      entry
                          .at()
                          .error(
                              "this bench has no hazard "
                                  + Names.quote(entry.name())
                                  + "; correct or remove it. "
                                  + Names.hint(entry.name(), uncoveredNames(hazards))));
      if (accepted.put(name, entry) != null) {
        throw entry.at().error(name + " is listed twice");
      }
    }
    store = new AcceptedSizes(dataDir, file.bench().name());
    firstSizes = store.read();
  }

  /** Each at its worst under any stage that drives, so that one acceptance serves them all. */
  private static List<Hazard> hazardsOf(BenchFile file) {
    Map<String, Hazard> worst = new LinkedHashMap<>();
    Stream.of(Stage.values())
        .filter(Stage::drives)
        .map(stage -> file.atStage(stage).bench())
        .distinct()
        .flatMap(bench -> Interlock.assess(bench).hazards().stream())
        .forEach(
            hazard ->
                worst.merge(
                    hazard.name(),
                    hazard,
                    BinaryOperator.maxBy(
                        Comparator.comparing((Hazard each) -> !each.covered())
                            .thenComparingDouble(Hazard::size))));
    return List.copyOf(worst.values());
  }

  /** It is this machine's and not the bench's, so the interlock's assessment lacks it. */
  private static Hazard unconfinedAgent() {
    Optional<String> obstacle = Confinement.obstacle(System.getenv());
    return new Hazard(
        UNCONFINED,
        "agent",
        obstacle.isEmpty(),
        obstacle
            .map(
                why ->
                    "an exec: agent cannot be confined, since "
                        + why
                        + ". It could open the serial ports, and change the journal, the latch and the bench file")
            .orElse("an exec: agent is kept from the serial ports and from labgate's files"),
        obstacle.isEmpty()
            ? ""
            : "install bubblewrap on Linux with user namespaces allowed, or let the agent use 'labgate serve' from another machine",
        List.of(),
        List.of(),
        obstacle.isEmpty() ? 0 : 1);
  }

  /** All that a file would have to accept. */
  public static List<String> uncoveredNames(BenchFile file) {
    return uncoveredNames(hazardsOf(file));
  }

  private static List<String> uncoveredNames(List<Hazard> all) {
    return all.stream().filter(hazard -> !hazard.covered()).map(Hazard::name).toList();
  }

  public List<Hazard> hazards() {
    return hazards;
  }

  public Standing standing(Hazard hazard) {
    if (hazard.covered()) {
      return Standing.COVERED;
    } else if (!accepted.containsKey(hazard.name())) {
      return Standing.OPEN;
    }
    return hazard.size() <= acceptedSize(hazard) ? Standing.ACCEPTED : Standing.LAPSED;
  }

  private double acceptedSize(Hazard hazard) {
    AcceptedHazard entry = accepted.get(hazard.name());
    return entry == null || Double.isNaN(entry.upTo())
        ? firstSizes.getOrDefault(hazard.name(), hazard.size())
        : entry.upTo();
  }

  /** Those for which a real stage waits. */
  public List<Hazard> unaccepted() {
    return hazards.stream().filter(hazard -> standing(hazard).waits()).toList();
  }

  /** Why it is or is not covered, and whether it has outgrown its acceptance. */
  public String why(Hazard hazard) {
    return hazard.description()
        + (standing(hazard) == Standing.LAPSED
            ? ". Its size has grown from "
                + Numbers.plain(acceptedSize(hazard))
                + " to "
                + Numbers.plain(hazard.size())
                + " since it was accepted"
            : "");
  }

  /** The line under {@code safety} that would accept all that is uncovered. */
  public String acceptLine() {
    return hazards.stream()
        .filter(hazard -> !hazard.covered())
        .map(
            hazard -> {
              AcceptedHazard entry = accepted.get(hazard.name());
              return AcceptedHazard.text(
                  hazard.name(),
                  entry == null
                      ? sizeToState(hazard)
                      : standing(hazard) == Standing.LAPSED ? hazard.size() : entry.upTo());
            })
        .collect(Collectors.joining(", ", "accept: [", "]"));
  }

  /** None, unless the name alone would lapse at once against an earlier acceptance. */
  private double sizeToState(Hazard hazard) {
    return hazard.size() > acceptedSize(hazard) ? hazard.size() : Double.NaN;
  }

  /** What to do about those that are unaccepted. */
  public List<String> advice() {
    return List.of(
        "Fix them, or let the bench run with them: put this line under 'safety' in "
            + (BuiltInFiles.isLabel(file.file()) ? "your own copy of " : "")
            + file.file()
            + (accepted.isEmpty() ? "" : ", in place of its 'accept'"),
        "  safety:",
        "    " + acceptLine());
  }

  /** One line, for the start of a run. {@code options} name the bench on a command line. */
  public String summary(String options) {
    int uncovered = uncoveredNames(hazards).size();
    int open = unaccepted().size();
    return uncovered == 0
        ? "Hazards: all are covered."
        : "Hazards: "
            + open
            + " open, "
            + (uncovered - open)
            + " accepted; see 'labgate assess"
            + options
            + "'.";
  }

  public Map<Quantity, Limits> workingRange() {
    return Interlock.assess(file.atStage(Stage.SUPERVISED).bench()).workingRange();
  }

  /** What the file must state before this says anything of a real bench. */
  public List<MissingKey> missing() {
    return MissingKey.of(file.atStage(Stage.SUPERVISED).bench());
  }

  /** Whether every hazard is covered or accepted, with nothing assumed. */
  public boolean passes() {
    return unaccepted().isEmpty() && missing().isEmpty();
  }

  /** As {@code assess --json} prints it. */
  public ObjectNode json() {
    ObjectNode json = Json.object().put("bench", file.bench().name()).put("passed", passes());
    ArrayNode list = json.putArray("hazards");
    for (Hazard hazard : hazards) {
      ObjectNode node = Json.tree(hazard);
      node.put("why", why(hazard)).put("standing", Names.word(standing(hazard)));
      node.put("accepted", standing(hazard) == Standing.ACCEPTED);
      list.add(node.<ObjectNode>without("description"));
    }
    json.set("unaccepted", Json.tree(unaccepted().stream().map(Hazard::name).toList()));
    json.put("accept_line", acceptLine());
    json.set("missing", Json.tree(missing().stream().map(MissingKey::key).toList()));
    ObjectNode ranges = json.putObject("working_range");
    workingRange()
        .forEach(
            (quantity, limits) ->
                ranges
                    .putObject(quantity.key())
                    .put("min", finite(limits.min()))
                    .put("max", finite(limits.max())));
    return json;
  }

  private static @Nullable Double finite(double value) {
    return Double.isFinite(value) ? value : null;
  }

  /** Refuses to drive a real bench while a hazard is neither covered nor accepted. */
  public void requireAccepted() {
    List<Hazard> open = unaccepted();
    if (open.isEmpty()) {
      return;
    }
    List<String> lines = new ArrayList<>();
    for (Hazard hazard : open) {
      lines.add("  " + hazard.name() + ": " + why(hazard) + ".");
      lines.add("    Fix: " + hazard.fix() + ".");
    }
    lines.addAll(advice());
    throw new CommandFailure(
        ExitCode.BAD_INPUT,
        "this bench has "
            + RunText.count(open.size(), "hazard that is", "hazards that are")
            + " neither covered nor accepted. No device was touched.",
        lines,
        Map.of(
            "unaccepted", open.stream().map(Hazard::name).toList(), "accept_line", acceptLine()));
  }

  /** The hazards that the bench runs with, by name, each with its size now. */
  public Map<String, Double> acceptedSizes() {
    Map<String, Double> sizes = new LinkedHashMap<>();
    hazards.stream()
        .filter(hazard -> standing(hazard) == Standing.ACCEPTED)
        .forEach(hazard -> sizes.put(hazard.name(), hazard.size()));
    return sizes;
  }

  /**
   * Keeps the sizes that were accepted, as a real stage starts. A smaller one later changes
   * nothing.
   */
  public void remember() {
    Map<String, Double> sizes = new TreeMap<>(firstSizes);
    acceptedSizes().forEach((name, size) -> sizes.merge(name, size, Math::max));
    if (!sizes.equals(firstSizes)) {
      store.write(sizes);
    }
  }
}
