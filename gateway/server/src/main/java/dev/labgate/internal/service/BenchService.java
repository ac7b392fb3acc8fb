package dev.labgate.internal.service;

import com.fasterxml.jackson.databind.JsonNode;
import dev.labgate.internal.agent.Action;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One bench, in and between runs. Any thread may call any method.
 *
 * <p>The views never wait. An operation waits a few seconds at most; it throws a {@code BadInput}
 * for a request that could never be right, and a {@link Refusal} for one that is not possible now.
 * Who may call what is for the caller to decide.
 */
public interface BenchService {
  Snapshot snapshot();

  /** What happened after this time on the bench's clock, in at most so many points. */
  RecentData recent(double afterS, int mostPoints);

  /**
   * Gives the listener each piece of news after {@code afterSeq} that is still kept, then the rest
   * as it comes, on a thread of its own. One that falls behind misses some, and sees a gap in
   * {@link FeedEvent#seq}. One that throws is dropped. Give {@link Long#MAX_VALUE} for what is new
   * alone.
   */
  Subscription subscribe(long afterSeq, Consumer<FeedEvent> listener);

  /** What can be started, and broken. */
  RunChoices menu();

  /** What the bench is and is not protected from, as {@code assess --json} has it. */
  JsonNode assessment();

  /** In Prometheus's text format. */
  String metrics();

  Health health();

  /** Gives the run's id once it is admitted and in the journal. */
  String start(StartRequest order, Caller caller);

  /** Goes on with a run that was killed, cancelled or tripped. */
  String resume(String runId, Caller caller);

  /**
   * Does a recorded run's task again on a simulator of its own, at full speed, and gives the new
   * run's id once it has ended, or after a few seconds. The bench is not touched. Of the order,
   * only the agent, the goal and the prompt count.
   */
  String rerun(String runId, StartRequest changes, Caller caller);

  /** As {@link #rerun}, for a task that has not run. Questions are taken as answered. */
  String rehearse(StartRequest order, Caller caller);

  /** Holds the vessel where it is, and asks the agent nothing. */
  void pause(Caller caller);

  /** Ends a pause. */
  void proceed(Caller caller);

  /**
   * Skips a running step of the recipe, or lengthens it.
   *
   * @param step its label; null for the only one at work
   * @param time by how much to lengthen it; null to skip it
   */
  void changeStep(@Nullable String step, @Nullable String time, Caller caller);

  /** Ends the run through the safe state, and latches nothing. */
  void cancel(Caller caller);

  /** The interlock's verdict on a manual command, which is not sent. */
  CommandResult check(Action action);

  /** Puts a manual command to the interlock. An agent's may have to wait for approval first. */
  CommandResult send(Action action, Caller caller);

  /** The emergency stop. It never waits and is never refused; the snapshot tells how it went. */
  void stop(Caller caller);

  /** Gives the messages of the alarms that were waiting for it. */
  List<String> acknowledge(Caller caller);

  /** Clears the trips, if their causes are gone. */
  void reset(Caller caller);

  /** Approves or rejects the {@link Snapshot.Approval} with this id. */
  void decide(String approvalId, boolean approved, Caller caller);

  /** Answers the {@link Snapshot.Question} with this number. */
  void answer(int question, boolean yes, Caller caller);

  /** Records a fresh bottle that holds so much; NaN for a full one. Between runs only. */
  void refill(String pump, double ml, Caller caller);

  /**
   * Records that the vessel is as the bench file describes it; until then every dose counts toward
   * its capacity. Between runs only. A simulation gets such a vessel.
   */
  void freshVessel(Caller caller);

  /** Simulation only. As {@code --fault} reads it, but its time counts from now and is optional. */
  void inject(String fault, Caller caller);

  /** Simulation only: a fresh vessel, full bottles, and no fault or trip. Between runs only. */
  void renew(Caller caller);

  /** Simulation only: simulated seconds to one real second. */
  void setSpeed(double speed, Caller caller);

  /** Closing it never waits. */
  interface Subscription extends AutoCloseable {
    @Override
    void close();
  }
}
