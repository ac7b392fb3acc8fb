package dev.labgate.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each Java name that the user docs or the examples show is in the public API. */
class DocumentedApiTest {
  private static final Path ROOT = Path.of(System.getProperty("labgate.root"));
  private static final List<JavaClass> PUBLIC =
      new ClassFileImporter()
              .withImportOption(new ImportOption.DoNotIncludeTests())
              .importPackages("dev.labgate.api", "dev.labgate.interlock")
              .stream()
              .filter(type -> !type.getPackageName().contains(".internal"))
              .filter(type -> type.getModifiers().contains(JavaModifier.PUBLIC))
              .toList();

  /** The driver that the docs' provider leaves to its reader. */
  private static final String ACME_SCALE =
      """
      record AcmeScale(Device device, Clock clock) implements Driver {
        public List<Reading> poll(Call call) { return List.of(); }
        public void disconnect() {}
      }
      """;

  @TempDir Path dir;

  @Test
  void theExamplesCompileAgainstThePublicApi() throws IOException {
    List<Path> sources = files("examples", ".java");
    for (Path source : sources) {
      assertThat(Files.readString(source)).as(source.toString()).doesNotContain(".internal.");
    }
    assertCompiles(sources);
  }

  @Test
  void theJavaInTheDocsCompilesAgainstThePublicApi() throws IOException {
    String imports =
        Stream.concat(Stream.of("java.util"), PUBLIC.stream().map(JavaClass::getPackageName))
            .distinct()
            .map(name -> "import " + name + ".*;\n")
            .collect(Collectors.joining());
    List<Path> sources = new ArrayList<>();
    for (Path page : files("docs", ".md")) {
      for (String code : found("(?s)```java\\n(.*?)```", Files.readString(page))) {
        Path source = dir.resolve(found("class (\\w+)", code).get(0) + ".java");
        sources.add(Files.writeString(source, imports + code));
      }
    }
    assertThat(sources).isNotEmpty();
    sources.add(Files.writeString(dir.resolve("AcmeScale.java"), imports + ACME_SCALE));
    assertCompiles(sources);
  }

  @Test
  void eachNameOnThePagesForJavaProgrammersExists() throws IOException {
    String drivers = Files.readString(ROOT.resolve("docs/add-an-instrument.md"));
    String architecture = Files.readString(ROOT.resolve("docs/architecture.md"));
    String text =
        architecture.substring(architecture.indexOf("## Embedding the interlock"))
            + drivers.substring(drivers.indexOf("## A driver in Java")).replace("`conform`", "");
    Set<String> known = new HashSet<>();
    files("examples", ".java")
        .forEach(file -> known.add(file.toFile().getName().replace(".java", "")));
    for (JavaClass type : PUBLIC) {
      String name = type.getName().substring(type.getPackageName().length() + 1).replace('$', '.');
      known.addAll(List.of(name, type.getName(), type.getPackageName(), "dev.labgate"));
      type.getMethods().stream()
          .filter(method -> method.getModifiers().contains(JavaModifier.PUBLIC))
          .forEach(
              method -> {
                known.add(type.getSimpleName() + "." + method.getName());
                // A method without its class is the interlock's, or its builder's.
                if (name.startsWith("Interlock")) {
                  known.add(method.getName());
                }
              });
    }

    List<String> shown =
        found("`(?:META-INF/services/)?([A-Za-z][A-Za-z.]*)(?:\\(\\w*\\))?`", text);

    assertThat(shown).contains("Event.Ready", "retryStopsFor", "Lane").isSubsetOf(known);
  }

  private void assertCompiles(List<Path> sources) {
    List<String> arguments = new ArrayList<>(List.of("-proc:none", "-encoding", "UTF-8"));
    arguments.addAll(List.of("-d", dir.toString(), "-cp", System.getProperty("java.class.path")));
    sources.forEach(source -> arguments.add(source.toString()));
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    int code =
        ToolProvider.getSystemJavaCompiler()
            .run(null, errors, errors, arguments.toArray(String[]::new));
    assertThat(code).as(errors.toString(StandardCharsets.UTF_8)).isZero();
  }

  private static List<Path> files(String folder, String ending) throws IOException {
    try (Stream<Path> all = Files.walk(ROOT.resolve(folder))) {
      return all.filter(file -> file.toString().endsWith(ending)).toList();
    }
  }

  private static List<String> found(String regex, String text) {
    return Pattern.compile(regex).matcher(text).results().map(match -> match.group(1)).toList();
  }
}
