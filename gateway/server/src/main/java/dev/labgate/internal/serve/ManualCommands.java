package dev.labgate.internal.serve;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.labgate.api.Command;
import dev.labgate.api.Outcome;
import dev.labgate.api.bench.Bench;
import dev.labgate.interlock.Event;
import dev.labgate.interlock.Interlock;
import dev.labgate.interlock.Verdict;
import dev.labgate.internal.agent.Action;
import dev.labgate.internal.agent.ActionResult;
import dev.labgate.internal.agent.AgentJson;
import dev.labgate.internal.approval.Approvals;
import dev.labgate.internal.files.ApprovalRules;
import dev.labgate.internal.files.Json;
import dev.labgate.internal.inventory.Dosed;
import dev.labgate.internal.inventory.RunAmounts;
import dev.labgate.internal.journal.EventKinds;
import dev.labgate.internal.journal.format.ValueJson;
import dev.labgate.internal.live.MachineClock;
import dev.labgate.internal.loop.PassiveObserver.Order;
import dev.labgate.internal.service.Caller;
import dev.labgate.internal.service.CommandResult;
import dev.labgate.internal.service.Refusal;
import dev.labgate.internal.session.BenchSession;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Manual commands: checked, journalled, and only then put to the interlock. No run has been
 * approved for an agent that sends one, so all of an agent's but its stops wait for a person.
 */
public final class ManualCommands {
  private static final String KIND = "manual";
  private static final long ANSWER_S = 3;

  /** Keeps the bench from changing hands while a command is on its way. */
  public interface Turn {
    /** Gives what {@code work} does with whether a run holds the bench, or throws a refusal. */
    CommandResult take(Function<Boolean, CommandResult> work);
  }

  private record Awaited(String device, CompletableFuture<Outcome> outcome) {}

  private final Bench bench;
  private final ApprovalRules rules;
  private final BenchSnapshots snapshots;
  private final BenchSession session;
  private final OperatorLog operatorLog;
  private final Turn turn;
  private final Consumer<String> tell;

  /** Follows every dose, to say when one is cut short. A run records its own. */
  private final RunAmounts inventory;

  private volatile boolean inRunNow;
  private volatile Approvals approvals;
  private volatile String asker = "";
  private volatile @Nullable Awaited awaited;

  /** {@code tell} hears of a command that waited and was not sent, or was cut short. */
  public ManualCommands(
      Bench bench,
      ApprovalRules benchRules,
      BenchSnapshots snapshots,
      BenchSession session,
      OperatorLog operatorLog,
      Turn turn,
      Consumer<String> tell) {
    this.bench = bench;
    this.snapshots = snapshots;
    this.session = session;
    this.operatorLog = operatorLog;
    this.turn = turn;
    this.tell = tell;
    inventory = new RunAmounts(bench).onRevision(this::revised);
    List<ApprovalRules.Rule> all =
        Stream.of(ApprovalRules.Kind.values())
            .map(
                kind ->
                    new ApprovalRules.Rule(
                        kind, "", Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY))
            .toList();
    rules = new ApprovalRules(all, benchRules.timeoutS(), benchRules.approvers());
    approvals = newApprovals();
  }

  public Approvals approvals() {
    return approvals;
  }

  /** The agent whose command waits. */
  public String asker() {
    return asker;
  }

  /** Withdraws what waits and forgets rejections, since the bench is not what it was. */
  public void startAfresh() {
    Approvals old = approvals;
    approvals = newApprovals();
    old.withdraw();
  }

  public CommandResult check(Action action) {
    return check(order(action));
  }

  public CommandResult send(Action action, Caller caller) {
    Order order = order(action);
    Approvals asked = approvals;
    if (!caller.agent() || isStop(order.command())) {
      return carryOut(order, caller);
    }
    caller.requireInTime();
    CommandResult ruling = turn.take(inRun -> check(order));
    if (!ruling.result().equals("permitted")) {
      return ruling;
    }
    CompletableFuture<String> rejected = new CompletableFuture<>();
    synchronized (asked) {
      asked.review(
          order.device(),
          order.command(),
          () -> release(order, caller),
          rejected::complete,
          () -> withdrawal(caller));
      if (rejected.isDone()) {
        return new CommandResult("vetoed", "approval", rejected.join(), null, null);
      }
      asker = caller.name();
      String id = asked.waiting().map(request -> request.binding().id()).orElse(null);
      return new CommandResult("waiting", "", "it needs a person's approval", null, id);
    }
  }

  /** Runs on the interlock's thread. */
  public void see(Event event, boolean inRun) {
    if (event instanceof Event.Completed done && done.requested()) {
      if (!inRun && done.command() instanceof Command.Dose dose) {
        operatorLog.dosed(done.device(), dose.ml(), done.outcome());
      }
      Awaited waiting = awaited;
      if (waiting != null && waiting.device().equals(done.device())) {
        waiting.outcome().complete(done.outcome());
      }
    }
    inRunNow = inRun;
    inventory.accept(event);
  }

  private void revised(String pump, Dosed dose) {
    if (!inRunNow) {
      operatorLog.noteBetweenRuns(EventKinds.DOSE_REVISED, ValueJson.revision(pump, dose));
    }
    if (dose.cutMl() > 0) {
      tell.accept(pump + ": the dose was cut short at " + dose.describe());
    }
  }

  private Order order(Action action) {
    return snapshots.passiveObserver().order(snapshots.seen(), action);
  }

  private CommandResult check(Order order) {
    CompletableFuture<Verdict> verdict = new CompletableFuture<>();
    session.interlock().check(order.device(), order.command(), verdict::complete);
    return BoundedWait.fromInterlock(ANSWER_S, verdict) instanceof Verdict.Veto veto
        ? vetoed(order, veto)
        : CommandResult.of("permitted", "");
  }

  private Optional<String> withdrawal(Caller caller) {
    if (caller.authorised().getAsBoolean()) {
      return Optional.empty();
    }
    tell.accept(caller.whyWithdrawn());
    return Optional.of(caller.whyWithdrawn());
  }

  private void release(Order order, Caller caller) {
    try {
      carryOut(order, caller.lasting());
    } catch (Refusal refusal) {
      tell.accept("the approved command was not sent: " + refusal.getMessage());
    }
  }

  private CommandResult carryOut(Order order, Caller caller) {
    return turn.take(
        inRun -> {
          if (!isStop(order.command())) {
            caller.confirm();
          }
          ObjectNode entry = Json.object().put("operator", caller.name());
          entry.put("agent", caller.agent()).set("action", AgentJson.action(order.action()));
          Interlock interlock = session.interlock();
          if (isStop(order.command())) {
            operatorLog.note(KIND, entry);
          } else if (!operatorLog.commit(KIND, entry)
              || (!inRun
                  && order.command() instanceof Command.Dose dose
                  && Double.isFinite(dose.ml())
                  && dose.ml() > 0
                  && !operatorLog.charge(order.device(), dose.ml()))) {
            refund(order, inRun, "it could not be recorded");
            throw new Refusal(
                Refusal.Kind.UNAVAILABLE, "not sent, since the journal cannot be written");
          }
          CommandResult ruling = request(interlock, order, inRun);
          operatorLog.note(
              "manual-outcome",
              entry.deepCopy().put("result", ruling.result()).put("reason", ruling.reason()));
          return ruling;
        });
  }

  private CommandResult request(Interlock interlock, Order order, boolean inRun) {
    CompletableFuture<Verdict> verdict = new CompletableFuture<>();
    Awaited waiting = new Awaited(order.device(), new CompletableFuture<>());
    awaited = waiting;
    interlock.request(order.device(), order.command(), verdict::complete);
    if (BoundedWait.fromInterlock(ANSWER_S, verdict) instanceof Verdict.Veto veto) {
      refund(order, inRun, veto.reason());
      return vetoed(order, veto);
    }
    Outcome outcome = BoundedWait.within(ANSWER_S, waiting.outcome()).orElse(null);
    if (outcome instanceof Outcome.Failed failed) {
      return CommandResult.of("failed", failed.reason());
    } else if (outcome instanceof Outcome.Unknown unknown) {
      return CommandResult.of("unknown", unknown.reason());
    }
    return CommandResult.of(outcome == null ? "pending" : "confirmed", "");
  }

  private void refund(Order order, boolean inRun, String why) {
    if (!inRun && order.command() instanceof Command.Dose dose && Double.isFinite(dose.ml())) {
      operatorLog.dosed(order.device(), dose.ml(), new Outcome.Failed(why));
    }
  }

  private Approvals newApprovals() {
    return new Approvals(
        bench,
        rules,
        new Approvals.Scope(KIND, 1, ""),
        new MachineClock(),
        event -> {
          if (!operatorLog.commit("manual-approval", event)) {
            throw new IllegalStateException("the journal cannot be written");
          }
        });
  }

  private static boolean isStop(Command command) {
    return command instanceof Command.Stop
        || (command instanceof Command.SetStir set && set.rpm() == 0);
  }

  private static CommandResult vetoed(Order order, Verdict.Veto veto) {
    ActionResult receipt = order.vetoed(veto);
    Action largest = receipt.largest();
    return new CommandResult(
        "vetoed",
        veto.rule(),
        veto.reason(),
        largest == null ? null : AgentJson.action(largest),
        null);
  }
}
