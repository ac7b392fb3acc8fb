package dev.labgate.internal.run;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.labgate.api.Clock;
import dev.labgate.api.bench.Bench;
import dev.labgate.interlock.Interlock;
import dev.labgate.internal.agent.AgentFactory;
import dev.labgate.internal.agent.Agents;
import dev.labgate.internal.agent.Target;
import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.files.BenchFile;
import dev.labgate.internal.files.Json;
import dev.labgate.internal.files.Stage;
import dev.labgate.internal.journal.EventKinds;
import dev.labgate.internal.journal.RunWriter;
import dev.labgate.internal.journal.format.RecordedTask;
import dev.labgate.internal.journal.recording.Recording;
import dev.labgate.internal.live.ControlSocket;
import dev.labgate.internal.live.GatewayFiles;
import dev.labgate.internal.live.StoredInventory;
import dev.labgate.internal.loop.Plan;
import dev.labgate.internal.loop.RunResult;
import dev.labgate.internal.recipe.OperatorInbox;
import dev.labgate.internal.report.HeldBands;
import dev.labgate.internal.rig.ReagentStrength;
import dev.labgate.internal.rig.Rig;
import dev.labgate.internal.session.RunSpec;
import dev.labgate.internal.sim.Truth;
import dev.labgate.internal.staging.AgentOnBench;
import dev.labgate.internal.staging.StageListener;
import dev.labgate.internal.terminal.Operators;
import dev.labgate.internal.terminal.RunReport;
import dev.labgate.internal.terminal.TruthReport;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * Takes one run from its request to its report: checks, journal, stage, approvals, notifications
 * and recipe. {@link #admit} it, {@link #begin} it, give its spec to a session, and {@link
 * #finish}.
 */
public final class RecordedRun implements AutoCloseable {
  private final RunRequest request;
  private final RunContext context;
  private final Bench bench;
  private final @Nullable RecipeRun recipe;
  private final LlmRun model;

  private final RecordedTask asked;
  private final RunJournal journal;

  private final RunReport report;
  private final RunExtras extras;
  private final Plan plan;
  private final StageListener staging;
  private final AgentFactory agents;
  private String approver = "";

  /** Refuses a bad request. Touches no device, and writes nothing to the journal. */
  public RecordedRun(RunRequest request, RunContext context) {
    this.request = request;
    this.context = context;
    request.check();
    boolean simulated = request.simulated();
    String stage = request.stage.word();
    BenchFile file = context.file().atStage(request.stage);
    file.requireFilledIn();
    bench = file.bench();
    recipe = request.recipe.recipe(bench, context.benchOption(), simulated, context.output());
    Target target = request.target(file, recipe != null);
    if (request.resumed == null && !request.noInterlock) {
      Targets.requireAttainable(
          recipe != null ? recipe.recipe().targets() : List.of(target), bench);
    }
    double maxTimeS = request.maxTimeS(recipe);
    request.faults.forEach(text -> RunRequest.fault(text, bench));
    if (!simulated) {
      file.requireFitForRealStage();
    }
    if (request.resumed != null && request.stage.drives()) {
      StoredInventory.requireSameLiquid(context.dataDir(), bench, request.resumed.run());
    }
    String agent = recipe != null ? "recipe" : request.agent(bench);
    model =
        new LlmRun(
            context,
            request.goal != null && (request.stage == Stage.SUPERVISED || request.attended));
    asked =
        new RecordedTask(
            stage,
            bench,
            RunJournal.source(context.benchOption()),
            agent,
            target,
            request.recipe.text(),
            maxTimeS,
            request.seed,
            request.faults,
            request.noInterlock,
            request.goal,
            file.plant(),
            request.labels,
            request.rerunOf);
    journal =
        new RunJournal(context.dataDir(), asked, file.supervision().secrets(), request.resumed);
    agents = recipe != null ? recipe : BadInput.whenRefused(() -> agents(file, agent, maxTimeS));
    try {

      report = new RunReport(context.output(), journal.id(), bench, stage, agent, target);
      report.labels(request.labels, request.rerunOf);
      extras = new RunExtras(recipe, model, request.recipe.folder(bench, simulated), report);
      if (request.goal != null) {
        report.goal(request.goal);
      }
      AgentOnBench candidate =
          recipe != null
              ? AgentOnBench.ofRecipe(recipe.recipe(), context.file(), context.dataDir())
              : AgentOnBench.ofAgent(agent, context.file(), context.dataDir());
      staging =
          new StageListener(
              request.stage, candidate, context.benchOptions(), context.output(), report);
    } catch (RuntimeException refused) {
      agents.close();
      throw refused;
    }
    plan =
        new Plan(target)
            .maxTimeS(maxTimeS)
            .holding(recipe != null ? recipe.newAgent()::held : HeldBands::of);
    plan.extraTime(this::extraS);
    staging.aim(plan, recipe != null || request.goal != null || !target.isEmpty(), inbox());
    if (request.attended) {
      staging.attend();
    }
    request.onPlan.accept(plan);
  }

  public String id() {
    return journal.id();
  }

  public RecordedTask assignment() {
    return asked;
  }

  /** Its time limit, with what a recipe's steps have been lengthened or held by. */
  public double limitS() {
    return asked.maxTimeS() + extraS();
  }

  /** A limit that the user gave stays, however a step is lengthened. */
  private double extraS() {
    return recipe != null && asked.maxTimeS() == recipe.longestS() ? recipe.newAgent().extraS() : 0;
  }

  public @Nullable RecipeRun recipe() {
    return recipe;
  }

  /** Where a recipe's questions, or a goal's plan, wait for an answer. */
  public @Nullable OperatorInbox inbox() {
    return extras.inbox();
  }

  public StageListener staging() {
    return staging;
  }

  /** As {@code run --json} prints it. Whole once the run has ended. */
  public ObjectNode document() {
    return report.json();
  }

  RunReport report() {
    return report;
  }

  /** What its socket takes, once it has begun. */
  Map<String, ControlSocket.Handler> handlers() {
    Map<String, ControlSocket.Handler> handlers = new HashMap<>(extras.handlers());
    handlers.putAll(staging.handlers());
    return handlers;
  }

  void rebuild(Rig rig) {
    journal.rebuild(rig);
  }

  /** Says what is to run, refuses what may not, and has a person approve the start if need be. */
  public void admit(String details) throws IOException {
    report.heading(details, Interlock.hazards(bench), staging.hazardSummary());
    for (String warning : warnings()) {
      context.output().warn("labgate: " + warning);
      report.note(warning);
    }
    staging.admit();
    if (request.resumed != null && request.stage.drives()) {
      staging.tellOfChangedApprovals();
    }
    if (request.stage != Stage.SUPERVISED && request.resumed == null) {
      approver = request.operator == null ? "" : Operators.checked(request.operator);
      return;
    }
    String question =
        request.simulated()
            ? "Go on with this simulation?"
            : (request.resumed == null ? "Start" : "Go on with")
                + " this run on the real bench '"
                + bench.name()
                + "'?";
    approver = Operators.approval(request.operator, request.yes, question, context.output());
    report.approvedBy(approver);
  }

  /** What may keep the run from its task, though it may start. */
  public List<String> warnings() {
    return recipe != null || request.goal != null || !Double.isNaN(asked.target().ph())
        ? ReagentStrength.warnings(bench, asked.target())
        : List.of();
  }

  /** Who starts it; empty if nobody had to. */
  String approver() {
    return approver;
  }

  /**
   * Begins its record. Give {@link #staging} the run's events too.
   *
   * @param clock the backend's, on which the run's own has its zero at {@code originNanos}
   * @param truth for the report of a simulation
   * @param slow takes what may block
   */
  public RunSpec begin(Clock clock, long originNanos, @Nullable Truth truth, Executor slow) {
    extras.watch(plan, truth, slow, journal);
    Recording recording = journal.start(approver, () -> clock.nanos() - originNanos);
    if (!agents.instructions().isEmpty()) {
      writer().append(EventKinds.INSTRUCTIONS, Json.object().put("text", agents.instructions()));
    }
    staging.begin(plan, recording.writer(), !request.noInterlock, approver, slow);
    return new RunSpec(
        id(),
        recording.around(agents.newAgent()),
        recording.goOn(plan, bench),
        recording,
        originNanos);
  }

  /** For events of other kinds, once it has begun. */
  public RunWriter writer() {
    return journal.writer();
  }

  /** Ends its record. The truth of a run on devices is null, since nobody knows it. */
  public void finish(RunResult result, long seed, @Nullable TruthReport truth) {
    if (truth != null) {
      report.truth(seed, truth);
    }
    agents.close();
    extras.finish(result);
    staging.finish(result, truth == null ? null : truth.safe());
    journal.end(report, result);
  }

  @Override
  public void close() {
    try (journal;
        agents) {
      staging.close();
    }
  }

  private AgentFactory agents(BenchFile file, String name, double maxTimeS) {
    BenchFile real = request.simulated() ? request.beside : file;
    AgentFactory named =
        request.agents != null
            ? request.agents.apply(file.bench())
            : real == null
                ? Agents.named(name)
                : Agents.confined(name, () -> GatewayFiles.confinement(real, context.dataDir()));
    return request.goal == null ? named : named.toward(model.goal(request.goal, maxTimeS));
  }
}
