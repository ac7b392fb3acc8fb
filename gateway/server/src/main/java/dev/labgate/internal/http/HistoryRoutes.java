package dev.labgate.internal.http;

import static dev.labgate.internal.http.Route.Lane.HISTORY;

import com.fasterxml.jackson.databind.JsonNode;
import dev.labgate.internal.access.TokenRole;
import dev.labgate.internal.diagnosis.Diagnoser;
import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.files.Names;
import dev.labgate.internal.history.ActivityLog;
import dev.labgate.internal.history.CampaignHistory;
import dev.labgate.internal.history.RunHistory;
import dev.labgate.internal.history.RunSeries;
import dev.labgate.internal.history.RunSetup;
import dev.labgate.internal.history.StepHistory;
import dev.labgate.internal.journal.Journal;
import dev.labgate.internal.journal.RecordedResult;
import dev.labgate.internal.journal.RunLabels;
import dev.labgate.internal.journal.RunSummary;
import dev.labgate.internal.journal.catalog.ListedRun;
import dev.labgate.internal.journal.catalog.RunCatalog;
import dev.labgate.internal.journal.catalog.RunFilter;
import dev.labgate.internal.journal.catalog.RunTable;
import dev.labgate.internal.journal.export.CsvExport;
import dev.labgate.internal.journal.export.Exports;
import dev.labgate.internal.journal.export.RunOverview;
import dev.labgate.internal.journal.export.RunPage;
import dev.labgate.internal.journal.plot.RunPlot;
import dev.labgate.internal.service.BenchService;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The routes of the journal and of campaigns. */
final class HistoryRoutes {
  private static final String CSV = "text/csv; charset=utf-8";

  private interface OfRun {
    ApiResponse handle(ApiRequest call, Journal journal, String id) throws IOException;
  }

  private interface Reading {
    ApiResponse of(Journal journal) throws IOException;
  }

  /** The answers that were last asked for. */
  private static final class Recent extends LinkedHashMap<Object, ApiResponse> {
    private static final int MOST = 64;

    Recent() {
      super(MOST, 0.75f, true);
    }

    @Override
    protected boolean removeEldestEntry(Map.Entry<Object, ApiResponse> eldest) {
      return size() > MOST;
    }
  }

  private final Map<Object, ApiResponse> diagnosed = Collections.synchronizedMap(new Recent());
  private final BenchService service;
  private final Path dataDir;
  private final CampaignHistory campaigns;
  private final ReviewRoutes review;
  private final SharedWork scans;
  private final SharedWork analyses;
  private final RunCatalog catalog = new RunCatalog();
  private final Download download = new Download();

  HistoryRoutes(BenchService service, Path dataDir, Path campaignDir, ServerLimits limits) {
    this.service = service;
    this.dataDir = dataDir;
    // Apart, so that a plot does not wait for diagnoses. Their threads end when idle.
    this.scans = new SharedWork(new Workers("plots", limits.historyWorkers(), limits.waiting()));
    this.analyses =
        new SharedWork(new Workers("diagnoses", limits.historyWorkers(), limits.waiting()));
    this.campaigns = new CampaignHistory(campaignDir);
    this.review = new ReviewRoutes(service, dataDir);
  }

  List<Route> routes() {
    return List.of(
        Route.get("/runs", HISTORY, this::runs),
        Route.get("/table", HISTORY, this::table),
        Route.post("/runs/{run}/results", TokenRole.AGENT, HISTORY, ofRun(HistoryRoutes::record)),
        Route.get("/runs/{run}", HISTORY, ofRun(this::run)),
        Route.get("/runs/{run}/series", HISTORY, ofRun(this::series)),
        Route.get("/runs/{run}/steps", HISTORY, ofRun(this::steps)),
        Route.get("/runs/{run}/log", HISTORY, ofRun(HistoryRoutes::log)),
        Route.get(
            "/runs/{run}/setup",
            HISTORY,
            ofRun((call, journal, id) -> ApiResponse.ok(RunSetup.of(journal, id)))),
        Route.get("/runs/{run}/events", HISTORY, ofRun(this::events)),
        Route.get("/runs/{run}/export", HISTORY, ofRun(this::export)),
        Route.get("/runs/{run}/diagnosis", HISTORY, ofRun(this::diagnosis)),
        Route.post("/runs/{run}/rerun", TokenRole.OPERATOR, HISTORY, ofRun(this::rerun)),
        Route.post(
            "/runs/{run}/steps/{step}/label",
            TokenRole.OPERATOR,
            HISTORY,
            ofRun((call, journal, id) -> review.label(call, id))),
        Route.post("/runs/{run}/cases", TokenRole.OPERATOR, HISTORY, ofRun(review::saveCase)),
        Route.get(
            "/campaigns",
            HISTORY,
            call -> ApiResponse.ok(campaigns.page(call.query("from").orElse(null), limit(call)))),
        Route.get(
            "/campaigns/{campaign}", HISTORY, call -> file(call, "result.json", ApiResponse.JSON)),
        Route.get(
            "/campaigns/{campaign}/report",
            HISTORY,
            call -> file(call, "report.html", ApiResponse.HTML)));
  }

  /** A journal belongs to one thread, so each request opens its own. */
  private Route.Handler ofRun(OfRun handler) {
    return call -> {
      try (Journal journal = Journal.read(dataDir)) {
        String id;
        try {
          id = resolve(call, journal);
        } catch (BadInput e) {
          throw new Problem(Problem.Code.NOT_FOUND, String.valueOf(e.getMessage()));
        }
        return handler.handle(call, journal, id);
      }
    };
  }

  /** With several benches, the journal's last run may be another's. */
  private static String resolve(ApiRequest call, Journal journal) {
    String bench = call.query(ServedBenches.PARAMETER).orElse("");
    if (bench.isEmpty() || !Names.fold(call.path("run")).equals("last")) {
      return journal.resolve(call.path("run"));
    }
    List<String> ids = new ArrayList<>(journal.ids());
    Collections.reverse(ids);
    return ids.stream()
        .map(journal::summary)
        .filter(run -> !run.upkeep() && Names.fold(run.bench()).equals(Names.fold(bench)))
        .findFirst()
        .orElseThrow(() -> new BadInput("the bench " + Names.quote(bench) + " has no run"))
        .id();
  }

  private static int limit(ApiRequest call) {
    return (int) call.whole("limit", 1, 200, 50);
  }

  private ApiResponse runs(ApiRequest call) {
    try (Journal journal = Journal.read(dataDir)) {
      return ApiResponse.ok(
          RunHistory.page(
              catalog.newestFirst(journal, filter(call), call.query("from").orElse(null)),
              limit(call)));
    }
  }

  private ApiResponse table(ApiRequest call) throws IOException {
    String format =
        Names.choose("format", call.query("format").orElse("json"), List.of("json", "csv"));
    int limit = (int) call.whole("limit", 1, 1000, 200);
    try (Journal journal = Journal.read(dataDir)) {
      RunTable table = catalog.table(journal, filter(call), Integer.MAX_VALUE);
      return format.equals("csv")
          ? download.of(CSV, "runs.csv", table::writeCsv)
          : ApiResponse.ok(RunHistory.page(table, call.query("from").orElse(null), limit));
    }
  }

  /** An empty filter is none, as a form sends it. */
  private static RunFilter filter(ApiRequest call) {
    Function<String, @Nullable String> given =
        name -> call.query(name).filter(text -> !text.isEmpty()).orElse(null);
    return new RunFilter(
        given.apply("q"),
        given.apply("sample"),
        RunLabels.pairs("tag", call.query().getOrDefault("tag", List.of())),
        given.apply("outcome"),
        given.apply("recipe"),
        given.apply("bench"),
        given.apply("stage"));
  }

  private static ApiResponse record(ApiRequest call, Journal journal, String id) {
    JsonNode given =
        call.body("results").any("results").orElseThrow(() -> RequestBody.missing("results"));
    if (!given.isObject() || given.isEmpty()) {
      throw new BadInput("'results' must be an object with at least one key");
    }
    journal.record(
        id,
        given
            .propertyStream()
            .map(pair -> RecordedResult.of(pair.getKey(), pair.getValue(), call.caller().name()))
            .toList());
    return ApiResponse.ok(new ListedRun(journal, journal.summary(id)).results());
  }

  private ApiResponse run(ApiRequest call, Journal journal, String id) {
    var json = new RunOverview(journal, id).json();
    json.putArray("labels").addAll(review.labelsOf(id).values());
    return ApiResponse.ok(json);
  }

  /** With a journal of its own, which stops reading once the work is abandoned. */
  private SharedWork.Job reading(Reading work) {
    return abandoned -> {
      try (Journal journal = Journal.read(dataDir, abandoned)) {
        return work.of(journal);
      }
    };
  }

  /** Work on a run under way is shared however the run has grown, but not once it has ended. */
  private static List<Object> key(RunSummary run, Object asked) {
    return List.of(run.id(), run.attempts(), run.outcome(), asked);
  }

  private ApiResponse series(ApiRequest call, Journal journal, String id) {
    int points = (int) call.whole("points", 50, RunPlot.MOST_POINTS, 1000);
    RunSummary run = journal.summary(id);
    return scans.shared(
        key(run, points), reading(own -> ApiResponse.ok(RunSeries.of(own, run, points))));
  }

  private ApiResponse diagnosis(ApiRequest call, Journal journal, String id) {
    RunSummary run = journal.summary(id);
    List<Object> exactly = key(run, run.events());
    ApiResponse known = diagnosed.get(exactly);
    if (known != null && journal.archiveOf(id).isEmpty()) {
      return known;
    }
    return analyses.shared(
        key(run, "diagnosis"),
        reading(
            own -> {
              ApiResponse answer = ApiResponse.ok(Diagnoser.of(own, id).json());
              diagnosed.put(exactly, answer);
              return answer;
            }));
  }

  private ApiResponse steps(ApiRequest call, Journal journal, String id) {
    return ApiResponse.ok(
        StepHistory.page(
            journal,
            id,
            call.whole("from", 0, Long.MAX_VALUE, 0),
            limit(call),
            review.labelsOf(id)));
  }

  private static ApiResponse log(ApiRequest call, Journal journal, String id) {
    return ApiResponse.ok(
        ActivityLog.page(journal, id, call.whole("from", 1, Long.MAX_VALUE, 1), limit(call)));
  }

  private ApiResponse events(ApiRequest call, Journal journal, String id) {
    List<String> kinds =
        call.query("kinds").map(text -> List.of(text.split(","))).orElse(List.of());
    long from = call.whole("from", 1, Long.MAX_VALUE, 1);
    int limit = (int) call.whole("limit", 1, 1000, 200);
    return scans.shared(
        key(journal.summary(id), List.of(kinds, from, limit)),
        reading(own -> ApiResponse.ok(RunHistory.events(own, id, kinds, from, limit))));
  }

  private ApiResponse export(ApiRequest call, Journal journal, String id) {
    String format =
        Names.choose("format", call.query("format").orElse("csv"), List.of("csv", "jsonl", "html"));
    String layout =
        Names.choose("layout", call.query("layout").orElse("long"), List.of("long", "wide"));
    CsvExport csv = CsvExport.of(layout.equals("wide"), call.query("every").orElse(null));
    String name = id + "." + format;
    return analyses.alone(
        reading(
            own ->
                switch (format) {
                  case "csv" -> download.of(CSV, name, out -> csv.write(own, id, out));
                  case "jsonl" ->
                      download.of(
                          "application/x-ndjson", name, out -> Exports.jsonLines(own, id, out));
                  default ->
                      download.of(ApiResponse.HTML, name, out -> out.write(RunPage.html(own, id)));
                }));
  }

  private ApiResponse rerun(ApiRequest call, Journal journal, String id) {
    return LiveRoutes.started(
        201, service.rerun(id, RunOrders.read(call.body("agent", "prompt", "goal")), call.by()));
  }

  private ApiResponse file(ApiRequest call, String file, String type) throws IOException {
    String name = call.path("campaign");
    return ApiResponse.bytes(
        200,
        type,
        campaigns
            .file(name, file)
            .orElseThrow(
                () ->
                    new Problem(
                        Problem.Code.NOT_FOUND,
                        "there is no finished campaign " + Names.quote(name))));
  }
}
