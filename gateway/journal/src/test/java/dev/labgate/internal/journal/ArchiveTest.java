package dev.labgate.internal.journal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.labgate.internal.files.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ArchiveTest {
  private static final String ID = "run-a";

  @TempDir Path dir;
  private Path data;
  private Path store;
  private Journal journal;
  private List<Entry> whole;

  private static void sql(Path in, String line) throws SQLException {
    try (Connection database =
            DriverManager.getConnection("jdbc:sqlite:" + in.resolve(Journal.FILE).toUri());
        Statement statement = database.createStatement()) {
      statement.execute(line);
    }
  }

  private static void fill(RunWriter writer, int polls) {
    Random random = new Random(polls);
    for (int i = 1; i <= polls; i++) {
      writer.append(
          i,
          EventKinds.POLL,
          Json.object().put("a", random.nextDouble()).put("b", random.nextLong()));
      if (i % 9000 == 0) {
        writer.append(i, EventKinds.DOSE, Json.object().put("ml", i));
      }
    }
  }

  private RunWriter begin(String id) {
    return journal.begin(id, Json.object(), RunWriter.Pace.SIMULATED, () -> 0);
  }

  private static List<Entry> events(Journal from) {
    List<Entry> events = new ArrayList<>();
    from.scan(ID, kind -> true, events::add);
    return events;
  }

  private boolean archive() {
    try (Archive archive = Archive.open(store)) {
      return archive.add(journal, ID);
    }
  }

  private void restore(Path from) {
    try (Archive archive = Archive.read(from)) {
      archive.restore(journal, ID);
    }
  }

  @BeforeEach
  void write() {
    data = dir.resolve("data");
    store = dir.resolve("old? runs");
    journal = Journal.open(data);
    try (RunWriter writer = begin(ID)) {
      fill(writer, 20_000);
    }
    journal.record(ID, List.of(RecordedResult.of("k", Json.number(1), "Ada")));
    whole = events(journal);
  }

  @AfterEach
  void close() {
    journal.close();
  }

  @Test
  void aRunKeepsItsLandmarksGivesBackItsSpaceBesideAWriterAndComesBackWhole() throws IOException {
    FreeSpace.giveBack(journal);
    long bytes = Files.size(journal.file());
    List<Entry> doses = journal.landmarks(ID, EventKinds.DOSE);
    try (RunWriter other = begin("run-b")) {
      assertThat(archive()).isTrue();
      assertThat(FreeSpace.giveBack(journal)).isTrue();
      assertThat(other.commit(EventKinds.END, Json.object()).join()).isTrue();
    }

    assertThat(Files.size(journal.file())).isLessThan(bytes / 4);
    assertThat(archive()).isFalse();
    assertThat(journal.landmarks(ID, EventKinds.DOSE)).hasSize(2).isEqualTo(doses);
    assertThat(journal.lastNanos(journal.summary(ID))).isEqualTo(20_000);
    assertThat(journal.verify(ID)).isEmpty();
    assertThat(journal.verifyFile()).isEmpty();
    assertThatThrownBy(() -> events(journal)).hasMessageContaining("archived in " + store);
    try (Journal copies = Journal.read(store)) {
      assertThat(events(copies)).isEqualTo(whole);
      assertThat(copies.results(ID)).hasSize(1).isEqualTo(journal.results(ID));
    }
    assertThatThrownBy(() -> Journal.open(store)).hasMessageContaining("can only be read");

    restore(store);
    assertThat(events(journal)).isEqualTo(whole);
    assertThat(archive()).isTrue();
  }

  @Test
  void theArchivesOneFileHasTheRunBeforeAnythingIsRemoved() throws IOException {
    Path moved = Files.createDirectory(dir.resolve("moved"));
    try (Archive archive = Archive.open(store)) {
      archive.add(journal, ID);
      Files.copy(store.resolve(Journal.FILE), moved.resolve(Journal.FILE));
    }

    restore(moved);
    assertThat(events(journal)).isEqualTo(whole);
  }

  @Test
  void nothingIsRemovedIfTheCopyDoesNotVerify() throws SQLException {
    Archive.open(store).close();
    sql(
        store,
        "CREATE TRIGGER rot AFTER INSERT ON events WHEN new.seq > 10000 BEGIN UPDATE events SET data = x'00' WHERE seq = new.seq; END");

    assertThatThrownBy(this::archive).hasMessageContaining("is damaged");
    assertThat(events(journal)).isEqualTo(whole);
  }

  @Test
  void whatIsCutShortEitherWayLeavesBothIntactAndGoesOn() throws SQLException {
    String cut =
        "CREATE TRIGGER cut BEFORE INSERT ON events WHEN new.seq > 9000 BEGIN SELECT raise(ABORT, 'cut'); END";
    sql(data, cut);
    assertThatThrownBy(this::archive).hasMessageContaining("cut");
    assertThat(journal.archiveOf(ID)).isPresent();
    assertThat(journal.verify(ID)).isEmpty();
    sql(data, "DROP TRIGGER cut");
    try (Archive other = Archive.open(dir.resolve("other"))) {
      assertThatThrownBy(() -> other.add(journal, ID))
          .hasMessageContaining("partly archived in " + store);
    }
    assertThat(archive()).isTrue();

    sql(data, cut);
    assertThatThrownBy(() -> restore(store)).hasMessageContaining("cut");
    assertThat(journal.verify(ID)).isEmpty();
    sql(data, "DROP TRIGGER cut");
    restore(store);
    assertThat(events(journal)).isEqualTo(whole);
  }

  @Test
  void aDamagedArchiveOrAnotherRunOfThatIdIsNotRestored() throws SQLException {
    archive();
    sql(store, "UPDATE events SET data = x'00' WHERE seq > 18000");
    Path elsewhere = dir.resolve("elsewhere");
    try (Journal other = Journal.open(elsewhere);
        RunWriter writer = other.begin(ID, Json.object(), RunWriter.Pace.SIMULATED, () -> 0)) {
      fill(writer, 9001);
    }

    assertThatThrownBy(() -> restore(store)).hasMessageContaining("is damaged");
    assertThatThrownBy(() -> restore(elsewhere)).hasMessageContaining("another record");
    assertThatThrownBy(() -> Archive.open(elsewhere)).hasMessageContaining("no archive");
    assertThat(journal.verify(ID)).isEmpty();
  }

  @Test
  void aRunUnderWayIsBackedUpButNotArchived() {
    Path copy = dir.resolve("copy #1?");
    try (RunWriter writer =
            journal.reopen(journal.summary(ID), RunWriter.Pace.SIMULATED, () -> 20_000);
        Journal reader = Journal.read(data)) {
      writer.commit(EventKinds.POLL, Json.object()).join();
      Backup.copy(reader, copy);
      assertThatThrownBy(() -> Backup.copy(reader, copy)).hasMessageContaining("exists already");
      assertThatThrownBy(this::archive).hasMessageContaining("still running");
    }

    assertThat(copy.toFile().list()).containsExactly(Journal.FILE);
    try (Journal backup = Journal.open(copy)) {
      assertThat(events(backup)).hasSize(whole.size() + 1).isEqualTo(events(journal));
      assertThat(backup.results(ID)).hasSize(1);
      assertThat(backup.verifyFile()).isEmpty();
    }
  }
}
