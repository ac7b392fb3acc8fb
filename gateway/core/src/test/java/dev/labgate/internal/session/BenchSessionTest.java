package dev.labgate.internal.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.labgate.api.Command;
import dev.labgate.api.Connection;
import dev.labgate.api.Scheduler;
import dev.labgate.api.bench.Bench;
import dev.labgate.interlock.Alarm;
import dev.labgate.interlock.Event;
import dev.labgate.interlock.Status;
import dev.labgate.interlock.Trip;
import dev.labgate.interlock.Verdict;
import dev.labgate.internal.agent.Action;
import dev.labgate.internal.agent.Agent;
import dev.labgate.internal.agent.Decision;
import dev.labgate.internal.agent.Target;
import dev.labgate.internal.files.BenchFile;
import dev.labgate.internal.inventory.Inventory;
import dev.labgate.internal.loop.InterlockWiring;
import dev.labgate.internal.loop.Plan;
import dev.labgate.internal.loop.RunResult;
import dev.labgate.internal.sim.Fault;
import dev.labgate.internal.sim.PlantOptions;
import dev.labgate.internal.sim.SimulatedBench;
import dev.labgate.internal.sim.VirtualScheduler;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A session as a real bench has it, on a virtual clock. Each test is run alone and watching. */
class BenchSessionTest {
  private final Bench bench = BenchFile.load(BenchFile.REFERENCE).bench();
  private final VirtualScheduler clock = new VirtualScheduler();
  private final SimulatedBench plant = SimulatedBench.of(bench, clock, 1, PlantOptions.DEFAULT);
  private final List<Event> stored = new ArrayList<>();
  private final List<Boolean> storedAtEachPause = new ArrayList<>();
  private final BenchSession session =
      new BenchSession(
          bench,
          new Backend() {
            @Override
            public Scheduler scheduler() {
              return clock;
            }

            @Override
            public Map<String, Connection> connections() {
              return plant.connections();
            }

            @Override
            public LoopThread loopThread() {
              return new LoopThread(clock, () -> {});
            }

            @Override
            public void letStopsLeave() {
              storedAtEachPause.add(stored.stream().anyMatch(Event.Tripped.class::isInstance));
            }
          },
          new TripStore() {
            @Override
            public void keep(Event event) {
              stored.add(event);
            }
          },
          new Inventory(bench, clock));

  private void begin(boolean watching) {
    if (watching) {
      var unused =
          session.watch(
              new BenchObserver() {
                @Override
                public void interlockChanged() {}

                @Override
                public void see(Event event, boolean inRun) {}

                @Override
                public void status(Status status, boolean regular) {}

                @Override
                public void loopRan() {}
              });
    }
  }

  /** Stirs, and acts so in its fifth decision. */
  private RunResult run(String id, Action action, Runnable atEnd) {
    Agent agent =
        seen ->
            Decision.of(
                "",
                seen.step() == 0
                    ? List.of(new Action.SetStir(300))
                    : seen.step() == 4 ? List.of(action) : List.of());
    Plan plan = new Plan(Target.NONE).maxTimeS(40).onEnding(ending -> atEnd.run());
    CompletableFuture<RunResult> result =
        session
            .start(new RunSpec(id, agent, plan, InterlockWiring.DIRECT, clock.nanos()), event -> {})
            .result();
    clock.runUntil(result::isDone, Long.MAX_VALUE);
    return result.join();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theStopsGetTheirHeadStartBeforeATripIsStored(boolean byAPerson) {
    begin(true);
    clock.runFor(20);
    assertThat(storedAtEachPause).isEmpty();

    if (byAPerson) {
      session.emergencyStop(new Trip(Trip.EMERGENCY_STOP, "operator", "a spill"));
    } else {
      plant.inject(Fault.parse("stuck-on:thermostat@0s").at(plant.truth().seconds()));
    }
    clock.runFor(120);

    assertThat(session.trips()).isNotEmpty();
    assertThat(storedAtEachPause).startsWith(false);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aClosingStopThatIsNotConfirmedIsLatched(boolean watching) {
    begin(watching);
    RunResult run =
        run(
            "a",
            new Action.SetValve(true),
            () -> plant.inject(Fault.parse("timeout:valve@0s").at(plant.truth().seconds())));

    assertThat(run.unconfirmed()).containsExactly("valve");
    assertThat(stored)
        .filteredOn(Event.Tripped.class::isInstance)
        .map(event -> ((Event.Tripped) event).trip().rule())
        .startsWith(Alarm.STOP_UNCONFIRMED);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aPumpThatIsFoundRunningIsStoppedAtOnce(boolean watching) {
    plant.connections().get("acid-cutoff").actuator().send(new Command.SwitchOn(60), outcome -> {});
    clock.runFor(3);
    plant.connections().get("acid-pump").actuator().send(new Command.Dose(40), outcome -> {});
    clock.runFor(1);
    double foundMl = plant.truth().reagentMl();

    begin(watching);
    run("a", Action.Word.WAIT, () -> {});

    assertThat(foundMl).isPositive();
    assertThat(plant.truth().reagentMl()).isLessThan(foundMl + 2);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void eachRunHasItsOwnTotalAndAllShareTheVessel(boolean watching) {
    begin(watching);
    run("a", new Action.Dose("acid", 1), () -> {});
    List<Double> runBudgetMl = new ArrayList<>();
    RunResult second =
        run(
            "b",
            new Action.Dose("acid", 0.5),
            () ->
                session.interlock().status(now -> runBudgetMl.add(now.dosedMl().get("acid-pump"))));

    assertThat(second.dosed().get("acid-pump").chargedMl()).isEqualTo(0.5);
    assertThat(runBudgetMl).containsExactly(0.5);
    assertThat(session.inventory().inVesselMl()).isEqualTo(1.5);
  }

  @Test
  void aResetThatAnotherStopOvertakesIsRefused() {
    session.emergencyStop(new Trip("emergency-stop", "operator", "by Ada"));
    begin(true);
    CompletableFuture<Verdict> first = new CompletableFuture<>();
    session.reset("Ada", CompletableFuture.completedFuture(true), first);
    clock.runFor(2);
    session.emergencyStop(new Trip("emergency-stop", "operator", "by Grace"));
    clock.runFor(30);
    assertThat(first.join()).isInstanceOf(Verdict.Veto.class);

    CompletableFuture<Verdict> second = new CompletableFuture<>();
    session.reset("Ada", CompletableFuture.completedFuture(true), second);
    clock.runFor(1);
    assertThat(second.join()).isInstanceOf(Verdict.Permit.class);
  }
}
