package dev.labgate.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Every link in the manual, and every mention of one of its pages, leads somewhere. */
class ManualLinksTest {
  private static final Path ROOT = Path.of(System.getProperty("labgate.root"));
  private static final Pattern CODE = Pattern.compile("(?s)```.*?```");
  private static final Pattern LINK = Pattern.compile("\\]\\((?!https?:)([^)\\s]+)\\)");
  private static final Pattern MENTION = Pattern.compile("\\b(docs/[\\w-]+\\.md(?:#[\\w-]+)?)");
  private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.+)$");

  /** What a build or a tool leaves, and the files of the last release. */
  private static final Pattern NOT_SOURCE =
      Pattern.compile("target|node_modules|released|\\.(?!ci$).*");

  @Test
  void everyLinkLeadsToAFileAndAHeading() throws IOException {
    List<Path> pages = pages();
    pages.addAll(List.of(ROOT.resolve("README.md"), ROOT.resolve("CHANGELOG.md")));
    List<String> broken = new ArrayList<>();
    for (Path page : pages) {
      for (String link : found(LINK, prose(page))) {
        if (!leadsSomewhere(page, link)) {
          broken.add(page.getFileName() + ": " + link);
        }
      }
    }
    assertThat(broken).isEmpty();
    assertThat(leadsSomewhere(ROOT.resolve("README.md"), "#no-such-heading")).isFalse();
  }

  @Test
  void theReadmeListsEveryPage() throws IOException {
    assertThat(found(LINK, prose(ROOT.resolve("README.md"))))
        .containsAll(pages().stream().map(page -> "docs/" + page.getFileName()).toList());
  }

  @Test
  void everyPageThatASourceMentionsExists() throws IOException {
    Set<String> mentions = new TreeSet<>();
    collectMentions(ROOT, mentions);
    List<String> broken = new ArrayList<>();
    for (String mention : mentions) {
      if (!leadsSomewhere(ROOT.resolve("README.md"), mention)) {
        broken.add(mention);
      }
    }
    assertThat(mentions).contains("docs/how-to.md");
    assertThat(broken).isEmpty();
  }

  private static void collectMentions(Path folder, Set<String> mentions) throws IOException {
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder)) {
      for (Path file : files) {
        if (NOT_SOURCE.matcher(file.getFileName().toString()).matches()) {
          continue;
        }
        if (Files.isDirectory(file, LinkOption.NOFOLLOW_LINKS)) {
          collectMentions(file, mentions);
        } else if (Files.isRegularFile(file)) {
          // Latin-1 reads any bytes, so a picture needs no special case.
          String text = Files.readString(file, StandardCharsets.ISO_8859_1);
          mentions.addAll(text.contains("docs/") ? found(MENTION, text) : List.of());
        }
      }
    }
  }

  private static boolean leadsSomewhere(Path from, String link) throws IOException {
    String[] parts = link.split("#", 2);
    Path file = parts[0].isEmpty() ? from : from.resolveSibling(parts[0]);
    return Files.exists(file)
        && (parts.length == 1
            || found(HEADING, prose(file)).stream()
                .map(ManualLinksTest::anchor)
                .anyMatch(parts[1]::equals));
  }

  /** As GitHub makes it. */
  private static String anchor(String heading) {
    return heading.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-');
  }

  private static List<Path> pages() throws IOException {
    try (Stream<Path> files = Files.list(ROOT.resolve("docs"))) {
      return files
          .filter(file -> file.toString().endsWith(".md"))
          .collect(Collectors.toCollection(ArrayList::new));
    }
  }

  private static String prose(Path page) throws IOException {
    return CODE.matcher(Files.readString(page)).replaceAll("");
  }

  private static List<String> found(Pattern pattern, String text) {
    return pattern.matcher(text).results().map(match -> match.group(1)).toList();
  }
}
