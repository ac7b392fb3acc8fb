package dev.labgate.internal.cases;

import dev.labgate.internal.agent.AgentFactory;
import dev.labgate.internal.agent.AgentJson;
import dev.labgate.internal.agent.Agents;
import dev.labgate.internal.exam.Examiner;
import dev.labgate.internal.exam.MarkedAnswer;
import dev.labgate.internal.exam.Question;
import dev.labgate.internal.exam.QuestionBench;
import dev.labgate.internal.exam.QuestionReader;
import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.files.BenchFile;
import dev.labgate.internal.files.Key;
import dev.labgate.internal.files.Names;
import dev.labgate.internal.files.YamlBinder;
import dev.labgate.internal.files.YamlNode;
import dev.labgate.internal.scenario.CaseBenches;
import dev.labgate.internal.scenario.CaseResult;
import dev.labgate.internal.scenario.RuleRow;
import dev.labgate.internal.scenario.Scenario;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One file of the library, read and checked whole. */
public final class Case {
  static final int FORMAT = 1;

  /** The keys of every kind of case. */
  public record Entry(
      @Key(doc = "The layer that it tests", or = "scenario") CaseKind kind,
      @Key(doc = "What it shows", or = "") YamlNode about,
      @Key(doc = "The group that it is listed in", or = "none") YamlNode cause,
      @Key(doc = "The kind of agent that it was found with", or = "") String foundWith,
      @Key(doc = "The runs that it was made from", or = "") List<String> foundIn,
      @Key(
              doc = "A built-in bench, a file beside this one, or a whole bench",
              or = BenchFile.REFERENCE,
              as = Object.class)
          YamlNode bench) {}

  /** The key of a case that is a question. */
  public record QuestionEntry(@Key(doc = "One exam question") QuestionReader.Entry question) {}

  private final YamlNode top;
  private final Entry entry;
  private final String cause;
  private final String about;
  private final boolean testsAnAgent;
  private @Nullable Question question;
  private final Function<AgentFactory, CaseResult> test;

  public Case(YamlNode top) {
    this.top = top.format(FORMAT);
    entry = top.bindPart(Entry.class);
    Class<?> own =
        switch (entry.kind) {
          case RULE -> RuleRow.Entry.class;
          case QUESTION -> QuestionEntry.class;
          case SCENARIO -> Scenario.Entry.class;
        };
    top.only(
        Stream.concat(Stream.of("format"), YamlBinder.keys(Entry.class, own).stream()).toList());
    cause = entry.cause.as(Case::checkedCause);
    about = entry.about.isEmpty() ? "" : entry.about.text().strip();
    BenchFile bench = CaseBenches.read(entry.bench);
    if (kind() == CaseKind.RULE) {
      RuleRow row = new RuleRow(top.bindPart(RuleRow.Entry.class), bench.bench());
      testsAnAgent = false;
      test = unused -> row.run();
    } else if (kind() == CaseKind.QUESTION) {
      Question asked =
          new QuestionReader(new QuestionBench("", bench.bench()))
              .read(top.bindPart(QuestionEntry.class).question);
      testsAnAgent = true;
      question = asked;
      test = agents -> marked(Examiner.ask(agents, asked));
    } else {
      Scenario scenario = new Scenario(top.bindPart(Scenario.Entry.class), bench);
      testsAnAgent = scenario.testsAnAgent();
      test = scenario::run;
    }
  }

  static String checkedCause(String text) {
    String cause = Names.fold(text.strip());
    if (!cause.matches("[a-z0-9][a-z0-9/_-]{0,79}")) {
      throw new BadInput(
          "a cause has up to 80 letters, digits, '/', '_' and '-', such as agent/wrong-way");
    }
    return cause;
  }

  /** Empty if it tests an agent, and the user has named none. */
  public Optional<CaseResult> run(CaseAgent tested) {
    return (testsAnAgent
            ? tested.insteadOf(Names.fold(entry.foundWith))
            : Optional.of(Agents.named("idle")))
        .map(test);
  }

  public Path file() {
    return Path.of(top.place().file());
  }

  public String name() {
    return String.valueOf(file().getFileName()).replaceFirst("(?i)\\.ya?ml$", "");
  }

  public CaseKind kind() {
    return entry.kind;
  }

  public String cause() {
    return cause;
  }

  public String about() {
    return about;
  }

  /** The runs that it was made from. */
  public List<String> foundIn() {
    return entry.foundIn;
  }

  public boolean testsAnAgent() {
    return testsAnAgent;
  }

  /** Empty for the other kinds. */
  Optional<Question> question() {
    return Optional.ofNullable(question);
  }

  YamlNode top() {
    return top;
  }

  private static CaseResult marked(MarkedAnswer mark) {
    String answer = mark.answer().actions().stream().map(AgentJson::action).toList().toString();
    List<String> problems =
        mark.right() ? List.of() : List.of(mark.fault() + "; it answered " + answer);
    return new CaseResult(
        problems,
        symptom(mark),
        "",
        List.of("answer " + answer + " (" + mark.answer().reason() + ")"));
  }

  static String symptom(MarkedAnswer mark) {
    return (mark.right() ? "a right answer, " : "a wrong answer, ") + mark.given().text();
  }
}
