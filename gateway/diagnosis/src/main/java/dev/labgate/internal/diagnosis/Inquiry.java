package dev.labgate.internal.diagnosis;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.labgate.api.bench.Bench;
import dev.labgate.api.bench.Setting;
import dev.labgate.internal.files.BenchFile;
import dev.labgate.internal.journal.Entry;
import dev.labgate.internal.journal.Kinds;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The first reading of a run: every clue sees its last attempt, up to the trip or the end. */
final class Inquiry implements Consumer<Entry> {
  JsonNode start = MissingNode.getInstance();
  JsonNode configuration = MissingNode.getInstance();
  JsonNode attempt = MissingNode.getInstance();
  JsonNode end = MissingNode.getInstance();
  long attemptSeq;
  boolean gap;
  @Nullable Run run;

  private List<Clue> clues = List.of();

  private boolean over;

  @Override
  public void accept(Entry entry) {
    switch (entry.kind()) {
      case Kinds.START -> start = entry.body();
      case Kinds.CONFIGURATION -> configuration = entry.body();
      case Kinds.ATTEMPT -> begin(entry);
      case Kinds.END -> end = entry.body();
      default -> follow(entry);
    }
  }

  private void begin(Entry entry) {
    attempt = entry.body();
    attemptSeq = entry.seq();
    end = MissingNode.getInstance();
    over = false;
    gap = false;
    if (!configuration.isObject()) {
      return;
    }
    Bench bench =
        BenchFile.parse("the run's bench", configuration.path("bench_yaml").asText()).bench();
    Run begun = new Run(start, configuration, bench);
    run = begun;
    Replies replies = new Replies(begun);
    clues =
        new ArrayList<>(
            List.of(
                new LinkTrouble(begun),
                new Estimates(begun),
                new InterlockFaults(begun),
                new Refusals(begun),
                replies,
                new TimeLimit(begun)));
    // In a shadow run no command reaches a device, and the instant plant has no physics.
    boolean commanding = !start.path("stage").asText().equals("shadow");
    if (commanding) {
      clues.addAll(List.of(new Conduct(begun, replies), new Disobedience(begun)));
    }
    if (bench.settings().text(Setting.RULES).equals("all")) {
      clues.addAll(List.of(new BadReadings(begun), new Disagreement(begun)));
      if (commanding) {
        clues.addAll(
            List.of(
                new Bath(begun),
                new Stirrer(begun),
                new HeatBalance(begun),
                new DoseBalance(begun)));
      }
    }
  }

  private void follow(Entry entry) {
    // What comes after a trip or the closing safe state is their effect, and no cause.
    over |= entry.kind().equals(Kinds.CONTROL) && entry.text("do").equals("close");
    if (run == null || over) {
      return;
    }
    gap |= entry.kind().equals(Kinds.GAP);
    run.take(entry, track -> clues.forEach(clue -> clue.reading(track)));
    run.stakes.event(entry);
    for (Clue clue : clues) {
      clue.event(entry);
    }
    over = run.tripped();
  }

  Leads leads(Run ended) {
    Leads leads = new Leads(ended);
    clues.forEach(clue -> clue.conclude(leads));
    return leads;
  }
}
