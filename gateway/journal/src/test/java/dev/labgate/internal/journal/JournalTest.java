package dev.labgate.internal.journal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.files.Json;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JournalTest {
  private static final String ID = "run-a";
  private static final int POLLS = 3000;
  private static final long EVENTS = POLLS + 3;

  @TempDir Path dir;

  /** A start, polls with an alarm as event 1502, and an end. Each poll holds its own number. */
  private static void write(Path dir, String id) {
    try (Journal journal = Journal.open(dir);
        RunWriter writer = journal.begin(id, Json.object(), RunWriter.Pace.SIMULATED, () -> 0)) {
      for (int i = 0; i < POLLS; i++) {
        if (i == POLLS / 2) {
          writer.append(i, EventKinds.ALARM, Json.object().put("message", "hot\n\"é\""));
        }
        writer.append(i, EventKinds.POLL, Json.object().put("n", i).put("value", Math.sqrt(i)));
      }
      writer.append(EventKinds.END, Json.object().put("outcome", "succeeded"));
    }
  }

  private Path file() {
    return dir.resolve(Journal.FILE);
  }

  private void sql(String line) throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file());
        Statement statement = connection.createStatement()) {
      statement.execute(line);
    }
  }

  private Optional<Damage> verify() {
    try (Journal journal = Journal.read(dir)) {
      return journal.verify(ID);
    }
  }

  @Test
  void eventsReadBackInOrderWithTheirTimesAndExactNumbers() {
    write(dir, ID);
    List<Entry> entries = new ArrayList<>();
    try (Journal journal = Journal.read(dir)) {
      journal.scan(ID, EventKinds.POLL::equals, entries::add);
      assertThat(journal.landmarks(ID, EventKinds.ALARM))
          .singleElement()
          .matches(
              alarm ->
                  alarm.seq() == 1502
                      && alarm.nanos() == 1500
                      && alarm.text("message").equals("hot\n\"é\""));
      assertThat(journal.summary(ID).events()).isEqualTo(EVENTS);
      assertThat(journal.verifyFile()).isEmpty();
    }
    assertThat(entries).hasSize(POLLS);
    for (int i = 0; i < POLLS; i++) {
      assertThat(entries.get(i).nanos()).isEqualTo(i);
      assertThat(entries.get(i).body().path("value").asDouble()).isEqualTo(Math.sqrt(i));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "DELETE FROM events WHERE seq = 1|1",
        "DELETE FROM events WHERE kind = 'alarm'|1502",
        "DELETE FROM events WHERE seq > 1502|1503",
        "DELETE FROM events WHERE kind = 'end'|3003",
        "UPDATE events SET data = CAST(replace(CAST(data AS TEXT), 'hot', 'not') AS BLOB) WHERE kind = 'alarm'|1502",
        "UPDATE events SET kind = 'trust' WHERE kind = 'alarm'|1502",
        "UPDATE events SET base_ns = 7 WHERE kind = 'alarm'|1502",
        "UPDATE events SET count = count - 1 WHERE seq = 2|2",
        "UPDATE runs SET hash = x'00'|3003"
      })
  void verifyNamesTheFirstDamagedOrMissingEvent(String tampering, long seq) throws SQLException {
    write(dir, ID);
    assertThat(verify()).isEmpty();
    sql(tampering);
    assertThat(verify().orElseThrow().seq()).isEqualTo(seq);
  }

  @Test
  void oneChangedReadingInsideACompressedBatchIsNamed() throws SQLException {
    write(dir, ID);
    try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file());
        PreparedStatement read =
            connection.prepareStatement("SELECT data FROM events WHERE seq = 2 AND packed");
        PreparedStatement change =
            connection.prepareStatement("UPDATE events SET data = ? WHERE seq = 2")) {
      byte[] none = {};
      byte[] packed;
      try (ResultSet result = read.executeQuery()) {
        packed = result.getBytes(1);
      }
      String lines =
          new String(
              new Row(2, 0, "", 0, true, none, none, packed).lines(), StandardCharsets.UTF_8);
      byte[] forged = lines.replace("\"n\":700,", "\"n\":701,").getBytes(StandardCharsets.UTF_8);
      change.setBytes(1, Row.pack(List.of(new Row(2, 0, "", 0, false, none, none, forged))).data());
      change.executeUpdate();
    }
    assertThat(verify().orElseThrow().seq()).isEqualTo(702);
  }

  @Test
  void aFileThatHasLostItsEndIsReadAsFarAsItGoes() throws Exception {
    write(dir, ID);
    write(dir, "run-b");
    byte[] whole = Files.readAllBytes(file());
    byte[] cut = Arrays.copyOf(whole, whole.length / 4096 * 2 / 3 * 4096);
    Files.write(file(), cut);
    try (Journal journal = Journal.examine(dir)) {
      assertThat(journal.verify(ID)).isEmpty();
      assertThat(journal.verify("run-b").orElseThrow().seq()).isBetween(2L, EVENTS);
    }
    assertThat(Files.readAllBytes(file())).isEqualTo(cut);
  }

  @Test
  void aRunThatIsGoneWholeIsMissed() throws SQLException {
    write(dir, ID);
    write(dir, "run-b");
    sql("DELETE FROM runs WHERE id = 'run-b'");
    try (Journal journal = Journal.read(dir)) {
      assertThat(journal.verifyFile()).singleElement().asString().contains("1 of the runs");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"newer", "foreign", "empty", "text", "cut", "page"})
  void aDamagedOrNewerJournalIsRefusedAndLeftAsItWas(String how) throws Exception {
    write(dir, ID);
    byte[] whole = Files.readAllBytes(file());
    switch (how) {
      case "newer" -> sql("PRAGMA user_version = 3");
      case "foreign" -> sql("PRAGMA application_id = 5");
      case "empty" -> Files.write(file(), new byte[0]);
      case "text" -> Files.writeString(file(), "my notes\n".repeat(999));
      case "cut" -> Files.write(file(), Arrays.copyOf(whole, whole.length / 2));
      default -> {
        Arrays.fill(whole, 4096, 8192, (byte) 0x55);
        Files.write(file(), whole);
      }
    }
    byte[] before = Files.readAllBytes(file());

    assertThatThrownBy(() -> write(dir, "run-b"))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining(how.equals("newer") ? "newer" : "damaged");
    assertThat(Files.readAllBytes(file())).isEqualTo(before);
    try (Stream<Path> files = Files.list(dir)) {
      assertThat(files.map(path -> path.getFileName().toString()))
          .containsOnly(Journal.FILE, "running");
    }
  }

  @Test
  void aNewerJournalWithADeadProcesssLogIsLeftAsItWasToo(@TempDir Path copy) throws Exception {
    write(dir, ID);
    List<String> names = List.of(Journal.FILE, Journal.FILE + "-wal");
    try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file());
        Statement statement = connection.createStatement()) {
      statement.execute("PRAGMA user_version = 3");
      for (String name : names) {
        Files.copy(dir.resolve(name), copy.resolve(name));
      }
    }
    List<byte[]> before =
        List.of(
            Files.readAllBytes(copy.resolve(names.get(0))),
            Files.readAllBytes(copy.resolve(names.get(1))));
    assertThatThrownBy(() -> Journal.open(copy)).hasMessageContaining("newer");
    for (int i = 0; i < 2; i++) {
      assertThat(Files.readAllBytes(copy.resolve(names.get(i)))).isEqualTo(before.get(i));
    }
  }

  @Test
  void severalWritersMakeAndShareOneJournalInAnOddlyNamedDirectory() {
    Path odd = dir.resolve("my data? #1 100%");
    List<String> ids = List.of("a", "b", "c", "d");
    ids.stream()
        .map(
            id ->
                CompletableFuture.runAsync(() -> write(odd, id), task -> new Thread(task).start()))
        .toList()
        .forEach(CompletableFuture::join);
    try (Journal journal = Journal.read(odd)) {
      assertThat(journal.ids())
          .containsExactlyInAnyOrderElementsOf(ids)
          .allMatch(id -> journal.verify(id).isEmpty() && journal.summary(id).events() == EVENTS);
    }
  }

  @Test
  void aRunIsRunningWhileItsWriterLivesAndOnlyOneMayTakeItUp() {
    try (Journal journal = Journal.open(dir)) {
      RunWriter writer = journal.begin(ID, Json.object(), RunWriter.Pace.SIMULATED, () -> 0);
      RunSummary seen = journal.summary(ID);
      assertThat(seen.outcome()).isEqualTo("running");
      assertThatThrownBy(() -> journal.reopen(seen, RunWriter.Pace.SIMULATED, () -> 0))
          .hasMessageContaining("still running");
      writer.append(EventKinds.TICK, Json.object());
      writer.close();
      assertThat(journal.summary(ID).outcome()).isEqualTo("interrupted");
      assertThatThrownBy(() -> journal.reopen(seen, RunWriter.Pace.SIMULATED, () -> 0))
          .hasMessageContaining("meanwhile");
    }
  }

  @Test
  void sqliteRunningOutOfRoomLosesNothingOnceThereIsRoomAgain() throws SQLException {
    try (Journal journal = Journal.open(dir);
        Connection connection = Database.writer(file(), false)) {
      journal.through(
          usual -> {
            try {
              usual.close();
            } catch (SQLException e) {
              throw new AssertionError(e);
            }
            return new SqliteRowStore(connection, ID);
          });
      try (RunWriter writer = journal.begin(ID, Json.object(), RunWriter.Pace.SIMULATED, () -> 0)) {
        Database.pragma(connection, "max_page_count = 1");
        assertThat(writer.commit("note", Json.object().put("text", "x".repeat(20_000))).join())
            .isFalse();
        assertThat(writer.shortfall().orElseThrow()).contains("full");
        Database.pragma(connection, "max_page_count = 9999");
      }
      assertThat(journal.verify(ID)).isEmpty();
      assertThat(journal.landmarks(ID, "note", EventKinds.OUTAGE))
          .extracting(Entry::kind)
          .containsExactly("note", EventKinds.OUTAGE);
    }
  }

  @Test
  void secretsAreStruckFromFreeTextAtAnyDepth() {
    try (Journal journal = Journal.open(dir)) {
      try (RunWriter writer = journal.begin(ID, Json.object(), RunWriter.Pace.SIMULATED, () -> 0)) {
        writer.hide(
            Secrets.of(Attempt.REFERENCE, Map.of("LABGATE_LLM_KEY", "sk-\"12", "HOME", "key")));
        ObjectNode body = Json.object();
        body.putArray("last").addObject().put("raw", "my key is sk-\"12!");
        writer.append("note", body);
      }
      assertThat(journal.landmarks(ID, "note").get(0).body().at("/last/0/raw").asText())
          .isEqualTo("my key is (secret)!");
    }
  }

  @Test
  void aPlaceholderForAKeySpoilsNoReplyAndSpaceRoundAKeyDoesNotHideIt() {
    Secrets secrets =
        Secrets.of(Attempt.REFERENCE, Map.of("LABGATE_LLM_KEY", "a", "LABGATE_TOKEN", "hunter2\r"));
    assertThat(secrets.removedFrom(Json.object().put("raw", "a wait, hunter2")).get("raw").asText())
        .isEqualTo("a wait, (secret)");
  }
}
