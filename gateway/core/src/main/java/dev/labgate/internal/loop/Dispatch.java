package dev.labgate.internal.loop;

import dev.labgate.api.Command;
import dev.labgate.api.Scheduler;
import dev.labgate.interlock.Interlock;
import dev.labgate.interlock.Verdict;
import dev.labgate.internal.agent.Action;
import dev.labgate.internal.agent.Observation;
import dev.labgate.internal.agent.Receipt;
import dev.labgate.internal.agent.Receipt.Result;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Puts a decision's actions to the interlock in order, each once the last has its verdict. */
final class Dispatch {
  private final Interlock interlock;
  private final Scheduler scheduler;
  private final Controls controls;
  private final Receipts receipts;
  private final Approval approval;
  private final BooleanSupplier over;
  private final BooleanSupplier paused;
  private final Runnable alarmCleared;
  private final Runnable proceed = this::proceed;

  private List<Action> actions = List.of();
  private int next;
  private @Nullable Standstill parked;
  private Runnable done = () -> {};

  Dispatch(
      Interlock interlock,
      Scheduler scheduler,
      Controls controls,
      Receipts receipts,
      Approval approval,
      BooleanSupplier over,
      BooleanSupplier paused,
      Runnable alarmCleared) {
    this.interlock = interlock;
    this.scheduler = scheduler;
    this.controls = controls;
    this.receipts = receipts;
    this.approval = approval;
    this.over = over;
    this.paused = paused;
    this.alarmCleared = alarmCleared;
  }

  /** Calls {@code then} on the loop's scheduler, after the last verdict or the end of the run. */
  void carryOut(Observation seen, List<Action> decided, Runnable then) {
    controls.startFrom(seen);
    actions = decided;
    next = 0;
    done = then;
    proceed();
  }

  /** Once in a pause, so that a person can then set the bath by hand. */
  void park(Observation seen) {
    if (parked == null && !Double.isNaN(seen.state().temperatureC())) {
      controls.startFrom(seen);
      parked = controls.standstill(List.of());
      parked.before().forEach(this::send);
    }
  }

  void unpark() {
    if (parked != null) {
      parked.after().forEach(this::send);
      parked = null;
    }
  }

  private void proceed() {
    while (next < actions.size() && !over.getAsBoolean()) {
      Action action = actions.get(next++);
      if (action == Action.Word.WAIT || action == Action.Word.CLEAR_ALARM) {
        if (action == Action.Word.CLEAR_ALARM) {
          interlock.clearAlarm();
          alarmCleared.run();
        }
        receipts.add(Receipt.of(action, Result.CONFIRMED, ""));
        continue;
      }
      Controls.Translation translation = controls.translate(action);
      if (paused.getAsBoolean()
          && !(translation instanceof Controls.Order stop
              && stop.command() instanceof Command.Stop)) {
        translation = new Controls.Impossible("the run was paused");
      }
      if (translation instanceof Controls.Order order) {
        submit(action, order);
        return;
      }
      receipts.add(Receipt.of(action, Result.FAILED, ((Controls.Impossible) translation).reason()));
    }
    done.run();
  }

  private void submit(Action action, Controls.Order order) {
    if (approval == Approval.NOT_NEEDED || order.command() instanceof Command.Stop) {
      request(action, order);
    } else if (approval.waits(order.device(), order.command())) {
      // Nobody is asked about a command that would be vetoed anyway.
      interlock.check(
          order.device(),
          order.command(),
          verdict -> {
            if (verdict instanceof Verdict.Veto) {
              judged(action, order, verdict);
            } else {
              scheduler.execute(() -> hold(action, order));
            }
          });
    } else {
      review(action, order, List.of());
    }
  }

  private void hold(Action action, Controls.Order order) {
    if (over.getAsBoolean()) {
      return;
    }
    Standstill still = controls.standstill(actions.subList(next, actions.size()));
    still.before().forEach(this::send);
    review(action, order, still.after());
  }

  /** The loop's own command, of which the agent gets no receipt. */
  private void send(Controls.Order order) {
    if (!over.getAsBoolean()) {
      interlock.request(order.device(), order.command(), verdict -> {});
    }
  }

  private void review(Action action, Controls.Order order, List<Controls.Order> afterwards) {
    approval.review(
        order.device(),
        order.command(),
        () -> {
          afterwards.stream()
              .filter(each -> !each.device().equals(order.device()))
              .forEach(this::send);
          request(action, order);
        },
        reason -> {
          afterwards.forEach(this::send);
          judged(action, order, new Verdict.Veto("approval", reason, null));
        });
  }

  private void request(Action action, Controls.Order order) {
    if (!over.getAsBoolean()) {
      interlock.request(order.device(), order.command(), verdict -> judged(action, order, verdict));
    }
  }

  /** Runs on the interlock's scheduler, so that the receipt is there before the outcome is. */
  private void judged(Action action, Controls.Order order, Verdict verdict) {
    if (verdict instanceof Verdict.Veto veto) {
      receipts.add(Controls.vetoed(action, veto));
    } else {
      controls.permitted(order);
      receipts.await(action, order);
    }
    scheduler.execute(proceed);
  }
}
