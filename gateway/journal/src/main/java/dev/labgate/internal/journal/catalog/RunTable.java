package dev.labgate.internal.journal.catalog;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.files.Json;
import dev.labgate.internal.recipe.ParameterValue;
import dev.labgate.internal.report.Csv;
import dev.labgate.internal.report.Table;
import dev.labgate.internal.report.Text;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** One flat row for each run, and a column for each parameter, result and tag that any has. */
public final class RunTable {
  private static final int MOST_COLUMNS = 2000;

  private static final List<String> FIXED =
      List.of(
          "run_id",
          "at",
          "name",
          "sample",
          "outcome",
          "bench",
          "stage",
          "agent",
          "recipe",
          "seed",
          "rerun_of");

  private record Column(String group, String unit, Function<ListedRun, JsonNode> cell) {}

  private final List<ListedRun> runs;
  private final Map<String, Column> columns = new LinkedHashMap<>();

  RunTable(List<ListedRun> runs) {
    this.runs = runs;
    FIXED.forEach(key -> columns.put(key, new Column("run", "", run -> run.get(key))));
    columns.put("recipe", new Column("run", "", run -> run.get("recipe_name")));
    keys("parameters").forEach(this::addParameter);
    for (String key : keys("target")) {
      add("target_" + key, new Column("parameters", "", run -> run.get("target").path(key)));
    }
    for (String group : List.of("results", "tags")) {
      keys(group).forEach(key -> add(key, new Column(group, "", run -> run.get(group).path(key))));
    }
  }

  private Set<String> keys(String group) {
    Set<String> keys = new LinkedHashSet<>();
    runs.forEach(run -> run.get(group).fieldNames().forEachRemaining(keys::add));
    return keys;
  }

  /** As numbers if every run has it in one kind of unit, and otherwise as it was typed. */
  private void addParameter(String key) {
    List<Optional<String>> units =
        runs.stream()
            .filter(run -> run.get("parameters").has(key))
            .map(run -> run.amount(key).map(ParameterValue::unit))
            .distinct()
            .toList();
    Optional<String> unit = units.size() == 1 ? units.get(0) : Optional.empty();
    add(
        key,
        new Column(
            "parameters",
            unit.orElse(""),
            run ->
                unit.flatMap(any -> run.amount(key))
                    .map(amount -> Json.number(amount.number()))
                    .orElse(run.get("parameters").path(key))));
  }

  /** A name that is taken gets its group before it. */
  private void add(String name, Column column) {
    columns.put(columns.containsKey(name) ? column.group + "." + name : name, column);
    if (columns.size() > MOST_COLUMNS) {
      throw new BadInput(
          "these runs have over " + MOST_COLUMNS + " columns among them; filter them to fewer");
    }
  }

  /** Oldest first. */
  public List<ListedRun> runs() {
    return runs;
  }

  /**
   * Its {@code columns}, those of each of its {@code groups}, and the parameters' {@code units}.
   */
  public ObjectNode header() {
    ObjectNode json = Json.object();
    columns.keySet().forEach(json.putArray("columns")::add);
    ObjectNode groups = json.putObject("groups");
    Stream.of("run", "parameters", "results", "tags").forEach(groups::putArray);
    ObjectNode units = json.putObject("units");
    columns.forEach(
        (name, column) -> {
          groups.withArrayProperty(column.group).add(name);
          if (!column.unit.isEmpty()) {
            units.put(name, column.unit);
          }
        });
    return json;
  }

  /** With every column; null where the run has no value. */
  public ObjectNode row(ListedRun run) {
    ObjectNode row = Json.object();
    columns.forEach(
        (name, column) -> {
          JsonNode cell = column.cell.apply(run);
          row.set(name, cell.isMissingNode() ? null : cell);
        });
    return row;
  }

  /** Numbers keep all their digits, and no text can be taken for a formula. */
  public void writeCsv(Appendable out) throws IOException {
    out.append(Csv.row(columns.keySet().stream().map(Csv::text).toList()));
    for (ListedRun run : runs) {
      out.append(
          Csv.row(
              row(run)
                  .valueStream()
                  .map(cell -> cell.isNumber() ? cell.asText() : Csv.text(cell.asText("")))
                  .toList()));
    }
  }

  /** For a terminal: without the columns that are empty, or say only how a run was made. */
  public Table brief() {
    List<ObjectNode> rows = runs.stream().map(this::row).toList();
    List<String> shown =
        columns.keySet().stream()
            .filter(name -> !FIXED.contains(name) || name.matches("run_id|name|sample|outcome"))
            .filter(name -> rows.stream().anyMatch(row -> row.hasNonNull(name)))
            .toList();
    return new Table(
        "Runs",
        "",
        shown.stream().map(this::heading).toList(),
        rows.stream()
            .map(row -> shown.stream().map(name -> rounded(row.path(name))).toList())
            .toList());
  }

  private String heading(String name) {
    String unit = Objects.requireNonNull(columns.get(name)).unit;
    return unit.isEmpty() ? name : name + " (" + unit + ")";
  }

  private static String rounded(JsonNode cell) {
    return cell.isFloatingPointNumber() ? Text.number(cell.asDouble(), 6) : cell.asText("");
  }
}
