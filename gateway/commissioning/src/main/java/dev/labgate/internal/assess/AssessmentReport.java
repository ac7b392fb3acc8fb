package dev.labgate.internal.assess;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.labgate.api.Quantity;
import dev.labgate.api.bench.Bench;
import dev.labgate.api.bench.Device;
import dev.labgate.api.bench.Limits;
import dev.labgate.interlock.Hazard;
import dev.labgate.internal.files.BenchFile;
import dev.labgate.internal.files.MissingKey;
import dev.labgate.internal.files.Names;
import dev.labgate.internal.journal.format.RecordedTask;
import dev.labgate.internal.journal.recording.Recording;
import dev.labgate.internal.report.HtmlPage;
import dev.labgate.internal.report.Table;
import dev.labgate.internal.report.Text;
import dev.labgate.internal.staging.HazardReview;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a bench is and is not protected from, as text, as JSON and as a page. */
public final class AssessmentReport {
  private static final String SCOPE =
      "Worked out from the bench file, for one fault at a time. It holds only as far as the file is true.";

  private final Bench bench;
  private final HazardReview review;
  private final Map<Quantity, Limits> range;
  private final List<MissingKey> missing;

  public AssessmentReport(BenchFile file, Path dataDir) {
    file.requireFilledIn();
    bench = file.bench();
    review = new HazardReview(file, dataDir);
    range = review.workingRange();
    missing = review.missing();
  }

  /** Whether every hazard is covered or accepted, with nothing assumed. */
  public boolean passes() {
    return review.passes();
  }

  public List<String> lines() {
    List<String> lines = new ArrayList<>(List.of(title(), SCOPE, "", "Covered:"));
    hazards(true).forEach(hazard -> lines.add("  " + hazard.name() + ": " + hazard.description()));
    lines.addAll(List.of("", range.isEmpty() ? "Working range: none" : "Working range:"));
    range.forEach((quantity, limits) -> lines.add("  " + quantity.key() + " " + span(limits)));
    lines.addAll(List.of("", hazards(false).isEmpty() ? "Not covered: none" : "Not covered:"));
    for (Hazard hazard : hazards(false)) {
      lines.add("  " + hazard.name() + " (" + standing(hazard) + "): " + review.why(hazard) + ".");
      lines.add("    Fix: " + hazard.fix() + ".");
    }
    lines.addAll(List.of("", verdict()));
    if (!review.unaccepted().isEmpty()) {
      lines.addAll(review.advice());
    }
    return lines;
  }

  public ObjectNode json() {
    return review.json();
  }

  /** With the tables of any campaigns on this bench. */
  public String page(List<Table> campaigns, LocalDate date) {
    HtmlPage page = new HtmlPage(title());
    page.paragraph(verdict());
    page.paragraph(
        SCOPE
            + " labgate "
            + Recording.version()
            + ", "
            + date
            + "; bench "
            + RecordedTask.hash(bench).substring(0, 12)
            + ".");
    Table open =
        Table.of(
            "Not covered",
            "",
            "Hazard",
            "Standing",
            "Could leave the envelope",
            "Why",
            "Cheapest fix");
    hazards(false)
        .forEach(
            each ->
                open.add(
                    each.name(),
                    standing(each),
                    String.join(", ", each.quantities()),
                    review.why(each),
                    each.fix()));
    Stream.of(List.of(open, ranges()), campaigns, List.of(covered(), devices()))
        .flatMap(List::stream)
        .filter(table -> !table.rows().isEmpty())
        .forEach(page::table);
    page.heading("Reviewed");
    page.paragraph("Name, date and signature: " + "_".repeat(50));
    return page.html();
  }

  private Table ranges() {
    Table table =
        Table.of(
            "Limits",
            "The working range is what the outputs may reach from a fresh vessel.",
            "Quantity",
            "Envelope",
            "Working range");
    Stream.concat(bench.envelope().keySet().stream(), range.keySet().stream())
        .distinct()
        .forEach(
            quantity ->
                table.add(
                    quantity.key(),
                    span(bench.limits(quantity)),
                    range.containsKey(quantity) ? span(range.get(quantity)) : "none"));
    return table;
  }

  /** One row for each reason, which keeps the page short. */
  private Table covered() {
    Table table = Table.of("Covered", "", "Hazards", "Why");
    hazards(true).stream()
        .collect(
            Collectors.groupingBy(
                Hazard::description,
                LinkedHashMap::new,
                Collectors.mapping(Hazard::name, Collectors.joining(", "))))
        .forEach((why, names) -> table.add(names, why));
    return table;
  }

  private Table devices() {
    Table table = Table.of("Devices", "", "Name", "Instrument", "Role", "Cutoff");
    for (Device device : bench.devices()) {
      table.add(
          device.name(),
          device.instrument().name(),
          Names.word(device.role()),
          bench.cutoffOf(device).map(Device::name).orElse(""));
    }
    return table;
  }

  private String title() {
    return "Safety assessment of the bench '" + bench.name() + "'";
  }

  private String verdict() {
    int open = review.unaccepted().size();
    return hazards(true).size()
        + " hazards covered, "
        + (hazards(false).size() - open)
        + " accepted, "
        + open
        + " open."
        + (open == 0 ? "" : " A real stage waits for those that are open.")
        + (missing.isEmpty()
            ? ""
            : " This is no assessment of a real bench until the file states "
                + missing.stream().map(MissingKey::key).collect(Collectors.joining(", "))
                + ".");
  }

  private List<Hazard> hazards(boolean covered) {
    return review.hazards().stream().filter(hazard -> hazard.covered() == covered).toList();
  }

  private String standing(Hazard hazard) {
    return Names.word(review.standing(hazard));
  }

  private static String span(Limits limits) {
    return end(limits.min()) + " to " + end(limits.max());
  }

  private static String end(double limit) {
    return Double.isFinite(limit) ? Text.number(limit, 4) : "no limit";
  }
}
