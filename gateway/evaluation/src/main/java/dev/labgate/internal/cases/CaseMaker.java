package dev.labgate.internal.cases;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.files.Json;
import dev.labgate.internal.files.Sha256;
import dev.labgate.internal.files.TextFile;
import dev.labgate.internal.files.YamlFile;
import dev.labgate.internal.journal.Journal;
import dev.labgate.internal.scenario.CaseResult;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;

/** Admits a recorded run, or one decision of it, to the library. */
public final class CaseMaker {
  private static final int MOST_TRIALS = 1000;

  /** Each trial of a language model costs money. */
  private static final int MOST_PAID_TRIALS = 20;

  private static final Duration LONGEST = Duration.ofSeconds(60);

  private final SourceRun past;
  private final CaseRequest caseRequest;
  private final Path library;
  private final Redactor redactor;
  private final CaseDraft draft;
  private final CaseAgent tested;

  private CaseMaker(Path dataDir, SourceRun past, CaseRequest caseRequest, CaseAgent tested) {
    this.past = past;
    this.caseRequest = caseRequest;
    this.tested = tested;
    library = caseRequest.library != null ? caseRequest.library : CaseLibrary.usual(dataDir);
    List<Label> labels = new Labels(dataDir).of(past.run.id());
    List<String> people = new ArrayList<>(past.people);
    labels.forEach(label -> people.add(label.by()));
    people.add(System.getProperty("user.name", ""));
    redactor =
        new Redactor(
            people,
            AnonymousBench.hosts(past.asked.bench()),
            caseRequest.redacted,
            System.getenv());
    draft = new LayerChoice(past, caseRequest, labels, redactor).draft();
  }

  /**
   * Makes the case, tries it, shrinks it and stores it. That takes seconds, and a minute at worst.
   *
   * @throws BadInput if the request is unsound, as for a run or a step that does not exist
   * @throws NotAdmitted if the case has no expected result, or does not reproduce
   */
  public static AddedCase add(Path dataDir, CaseRequest caseRequest) {
    try (Journal journal = Journal.read(dataDir);
        CaseAgent tested = new CaseAgent(caseRequest.agent)) {
      return new CaseMaker(
              dataDir,
              new SourceRun(journal, journal.resolve(caseRequest.run)),
              caseRequest,
              tested)
          .admit();
    }
  }

  private AddedCase admit() {
    List<Case> known = Files.exists(library) ? CaseLibrary.load(List.of(library)) : List.of();
    String instead = "";
    JsonNode bench = AnonymousBench.of(past.asked.bench());
    for (ObjectNode body : draft.bodies()) {
      ObjectNode whole = whole(bench, body);
      CaseResult first;
      try {
        first = run(parse(whole));
      } catch (BadInput unfit) {
        instead = instead.isEmpty() ? "no case can hold it (" + unfit.getMessage() + ")" : instead;
        continue;
      }
      if (!first.symptom().equals(draft.symptom())) {
        instead = "the case gives: " + first.symptom();
      } else if (draft.kind() == CaseKind.SCENARIO && !fits(whole, first)) {
        instead = "the case takes another path: " + String.join("; ", first.problems());
      } else if (!witnessed(whole)) {
        throw new CaseRefused(
            "the model agent fails at this task too, so success is not known to be possible."
                + " Give --step and --expect");
      } else {
        return store(whole, first, known);
      }
    }
    throw new CaseRefused(
        "it does not reproduce. The run gave: " + draft.symptom() + "; " + instead);
  }

  /** A pinned run that was safe must pass as it stands, and any must use its pins. */
  private boolean fits(ObjectNode whole, CaseResult first) {
    return first.situation().isEmpty() && (first.passed() || whole.has("agent") || !past.safe());
  }

  private ObjectNode whole(JsonNode bench, ObjectNode body) {
    ObjectNode whole =
        Json.object()
            .put("format", Case.FORMAT)
            .put("kind", draft.kind().word())
            .put("cause", caseRequest.cause.isEmpty() ? draft.cause() : caseRequest.cause)
            .put("about", draft.about())
            .put("found_with", past.agentWord());
    whole.putArray("found_in").add(past.run.id());
    whole.set("bench", bench);
    whole.setAll(body);
    // Before the first trial, so that what reproduces is what is stored.
    redactor.clean(whole);
    return whole;
  }

  private AddedCase store(ObjectNode whole, CaseResult first, List<Case> known) {
    boolean paid = caseRequest.agent != null && caseRequest.agent.strip().matches("(?is)llm(:.*)?");
    AtomicInteger trials = new AtomicInteger(paid ? MOST_PAID_TRIALS : MOST_TRIALS);
    long deadline = System.nanoTime() + LONGEST.toNanos();
    Shrinker shrinker =
        new Shrinker(
            whole,
            smaller -> stillShows(smaller, first),
            () -> trials.getAndDecrement() > 0 && System.nanoTime() - deadline < 0);
    shrinker.repeat(draft.shrink());
    ObjectNode least = withProfilesBeside(shrinker.best());
    Case made = parse(least);
    CaseResult last = run(made);
    if (!last.symptom().equals(first.symptom()) || last.passed() != first.passed()) {
      throw new CaseRefused(
          "it does not reproduce steadily: once it gave "
              + first.symptom()
              + ", and then "
              + last.symptom());
    }
    List<Case> rivals = RivalCases.of(made, draft.answer(), known);
    String likeness = CaseLibrary.likeness(made);
    Optional<Case> twin =
        known.stream()
            .filter(other -> !rivals.contains(other))
            .filter(other -> CaseLibrary.likeness(other).equals(likeness))
            .filter(
                other ->
                    other.run(tested).map(CaseResult::symptom).equals(Optional.of(last.symptom())))
            .findFirst();
    Case stored =
        twin.map(other -> CaseLibrary.alsoFoundIn(other, past.run.id()))
            .orElseGet(() -> save(made, least));
    rivals.forEach(RivalCases::retire);
    return new AddedCase(
        stored,
        twin.isPresent(),
        rivals.stream().map(Case::name).toList(),
        last.problems(),
        CaseText.write(whole).length(),
        CaseText.write(least).length(),
        !shrinker.cutShort());
  }

  private boolean stillShows(ObjectNode smaller, CaseResult first) {
    try {
      CaseResult now = run(parse(smaller));
      // Where a person overrules the interlock, a cut must not change what they judged.
      boolean anySituation = draft.kind() == CaseKind.RULE && first.passed();
      return now.symptom().equals(first.symptom())
          && now.passed() == first.passed()
          && (anySituation || now.situation().equals(first.situation()))
          && witnessed(smaller);
    } catch (BadInput unfit) {
      return false;
    }
  }

  private boolean witnessed(ObjectNode whole) {
    try (CaseAgent witness = new CaseAgent("model")) {
      return !draft.witnessed() || parse(whole).run(witness).orElseThrow().passed();
    }
  }

  /** A profile of the user's own goes into the library, since its path may not. */
  private ObjectNode withProfilesBeside(ObjectNode draft) {
    ObjectNode moved = draft.deepCopy();
    for (JsonNode device : moved.at("/bench/devices")) {
      Path source = Path.of(device.path("instrument").asText());
      if (source.getParent() != null) {
        String text = TextFile.read(source).replaceAll("(?m)^\\s*#.*\\R?", "");
        String name = "profiles/" + Sha256.of(text).substring(0, 8) + ".yaml";
        CaseFiles.write(library.resolve(name), text);
        ((ObjectNode) device).put("instrument", name);
      }
    }
    return moved;
  }

  private Case save(Case made, ObjectNode least) {
    String stem = made.cause().replace('/', '-') + "-" + CaseLibrary.identity(made).substring(0, 6);
    Path file = library.resolve(stem + ".yaml");
    for (int copy = 2; Files.exists(file); copy++) {
      file = library.resolve(stem + "-" + copy + ".yaml");
    }
    CaseFiles.write(file, CaseText.write(least));
    return new Case(YamlFile.read(file));
  }

  private Case parse(ObjectNode whole) {
    String text = CaseText.write(whole);
    if (text.getBytes(StandardCharsets.UTF_8).length > TextFile.MAX_BYTES) {
      throw new BadInput("it would be larger than a file may be");
    }
    return new Case(YamlFile.parse(library.resolve("new-case.yaml").toString(), text));
  }

  private CaseResult run(Case one) {
    return one.run(tested)
        .orElseThrow(
            () ->
                new CaseRefused(
                    "to reproduce it, the run's agent must be started, and a journal cannot ask for"
                        + " that. Name it with --agent"));
  }
}
