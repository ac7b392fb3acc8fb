package dev.labgate.internal.serve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.labgate.api.Clock;
import dev.labgate.api.Connection;
import dev.labgate.api.Poll;
import dev.labgate.api.Scheduler;
import dev.labgate.interlock.Trip;
import dev.labgate.internal.agent.Action;
import dev.labgate.internal.agent.Decision;
import dev.labgate.internal.cli.Commissioned;
import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.files.BenchFile;
import dev.labgate.internal.files.BuiltInFiles;
import dev.labgate.internal.files.Stage;
import dev.labgate.internal.inventory.Inventory;
import dev.labgate.internal.journal.EventKinds;
import dev.labgate.internal.journal.Journal;
import dev.labgate.internal.journal.RunLabels;
import dev.labgate.internal.journal.recording.DoseLedger;
import dev.labgate.internal.journal.replay.Replay;
import dev.labgate.internal.live.StoredInventory;
import dev.labgate.internal.run.RunRequest;
import dev.labgate.internal.service.Caller;
import dev.labgate.internal.service.CommandResult;
import dev.labgate.internal.service.Refusal;
import dev.labgate.internal.service.Snapshot;
import dev.labgate.internal.service.StartRequest;
import dev.labgate.internal.session.Backend;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ServedBenchServiceTest {
  private static final Caller ADA = Caller.person("Ada");
  private static final Caller ROBOT = new Caller("robot", true);
  private static final Action STIR = new Action.SetStir(300);

  @TempDir Path data;
  private final Set<String> unplugged = ConcurrentHashMap.newKeySet();
  private ServedFixture bench;
  private ServedBenchService service;

  private void serve(ServedFixture served) {
    bench = served;
    service = served.service;
  }

  private void simulate() {
    serve(new ServedFixture(data));
    bench.until("idle");
  }

  /** The simulator, taken for a real bench whose devices can be unplugged. */
  private void drive() {
    serve(
        new ServedFixture(
            data,
            BenchFile.parse(
                "bench.yaml", Commissioned.accepting(BenchFile.load(BenchFile.REFERENCE))),
            Stage.SUPERVISED,
            this::plugs));
  }

  @AfterEach
  void close() throws Exception {
    bench.close();
  }

  @Test
  void runsShareOneVesselAndEachReplaysAndRerunsAlone() {
    simulate();
    service.start(ServedFixture.target("ph=7.4,stir=300"), ADA);
    assertThat(bench.untilRun("succeeded").budgets().get(1).bottle().usedMl()).isPositive();
    bench.after(61);
    String second = service.start(ServedFixture.target("ph=7.4"), ADA);
    bench.untilRun("succeeded");
    String again =
        service.rerun(
            second,
            new StartRequest(null, null, null, List.of(), "rule", null, null, null, RunLabels.NONE),
            ADA);

    try (Journal journal = Journal.read(data)) {
      assertThat(journal.summary(second).end().at("/dosed_ml/base-pump").asDouble()).isLessThan(1);
      assertThat(Replay.of(journal, second, null, null).identical()).isTrue();
      assertThat(journal.summary(again).agent()).isEqualTo("rule");
    }
    assertThat(service.snapshot().run().id()).isEqualTo(second);
    assertThat(service.recent(-1, 50).marks()).anyMatch(mark -> mark.kind().equals("dose"));
  }

  @Test
  void aPersonSkipsARecipesStepAndTheJournalHasTheirName() {
    simulate();
    String id =
        service.start(
            new StartRequest(
                null,
                "ramp-and-soak",
                null,
                List.of("soak=500h", "top=27C", "end=12C"),
                null,
                null,
                null,
                null,
                RunLabels.NONE),
            ADA);
    bench.until(now -> now.run().doing().startsWith("step 3"));
    assertThatThrownBy(() -> service.changeStep(null, null, ROBOT)).isInstanceOf(Refusal.class);
    service.changeStep(null, null, ADA);
    bench.until(now -> now.run().doing().startsWith("step 5"));
    service.cancel(ADA);
    bench.untilRun("cancelled");

    try (Journal journal = Journal.read(data)) {
      assertThat(journal.landmarks(id, EventKinds.INTERVENTION))
          .extracting(entry -> entry.text("operator") + " " + entry.text("kind"))
          .containsExactly("Ada skip");
      assertThat(Replay.of(journal, id, null, null).identical()).isTrue();
    }
  }

  @Test
  void itTripsBetweenRunsAndIsResetOnlyOnceTheCauseIsGone() {
    simulate();
    service.inject("timeout:thermometer=1200", ADA);
    service.inject("timeout:second-probe=1200", ADA);
    assertThat(bench.until(now -> !now.holds().isEmpty()).trips()).isEmpty();
    bench.until("tripped");
    service.setSpeed(50, ADA);
    assertThat(service.health().problems()).anyMatch(why -> why.startsWith("thermometer"));
    assertThat(service.send(STIR, ADA).rule()).isEqualTo("tripped");
    assertThatThrownBy(() -> service.start(ServedFixture.target("stir=300"), ADA))
        .hasMessageContaining("latched");
    assertThatThrownBy(() -> service.reset(ADA)).hasMessageStartingWith("not reset");

    service.setSpeed(1000, ADA);
    bench.until(now -> now.health().healthy());
    bench.after(10);
    assertThatThrownBy(() -> service.reset(ROBOT)).hasMessageContaining("only a person");
    service.reset(ADA);
    assertThat(bench.until("idle").alarms()).isNotEmpty();
    assertThat(service.acknowledge(ADA)).isNotEmpty();
    assertThat(service.send(STIR, ADA).result()).isEqualTo("confirmed");
  }

  @Test
  void aStopDoesNotWaitForAHungAgentAndRaisesOneAlarm() {
    simulate();
    CompletableFuture<Boolean> hung = new CompletableFuture<>();
    CompletableFuture<Decision> never = new CompletableFuture<>();
    RunRequest request = new RunRequest();
    request.agents =
        file ->
            () ->
                seen -> {
                  if (seen.step() < 4) {
                    return Decision.of(
                        ServedFixture.TOKEN, List.of(STIR, new Action.SetTemperature(30)));
                  }
                  hung.complete(true);
                  return never.join();
                };
    service.runs().start(request, ADA, id -> {});
    hung.join();
    assertThat(reading("thermostat", "on")).isEqualTo(1);
    service.stop(ROBOT);

    assertThat(bench.untilRun("tripped").run().reason()).isEqualTo("(secret)");
    Snapshot later = bench.after(120);
    assertThat(reading("thermostat", "on")).isZero();
    assertThat(later.unconfirmed()).isEmpty();
    assertThat(later.alarms()).extracting(Snapshot.Alarm::rule).containsExactly("emergency-stop");
    never.complete(Decision.WAIT);
  }

  @Test
  void anAgentsManualCommandWaitsForAPersonAndARejectionHolds() {
    simulate();
    assertThat(service.send(new Action.SetTemperature(90), ROBOT).rule()).isEqualTo("envelope");
    CommandResult asked = service.send(STIR, ROBOT);
    assertThat(service.snapshot().approvals())
        .extracting(Snapshot.Approval::command)
        .containsExactly("set stirrer to 300 rpm");
    assertThatThrownBy(() -> service.decide(asked.approval(), true, ROBOT))
        .isInstanceOf(Refusal.class);
    assertThat(reading("stirrer", "stir_rpm")).isZero();
    service.decide(asked.approval(), true, ADA);
    bench.until(now -> now.state().path("stir_rpm").asDouble() > 250);

    service.decide(service.send(new Action.SetValve(true), ROBOT).approval(), false, ADA);
    assertThat(service.send(new Action.SetValve(true), ROBOT).rule()).isEqualTo("approval");
    assertThat(service.send(new Action.SetValve(false), ROBOT).result()).isEqualTo("confirmed");
  }

  @Test
  void aDoseThatAwaitsApprovalIsWithdrawnWithItsToken() {
    simulate();
    service.send(STIR, ADA);
    bench.after(30);
    AtomicBoolean valid = new AtomicBoolean(true);
    CommandResult asked =
        service.send(new Action.Dose("acid", 1), new Caller("robot", true, valid::get));
    assertThat(asked.result()).isEqualTo("waiting");

    valid.set(false);

    assertThatThrownBy(() -> service.decide(asked.approval(), true, ADA))
        .isInstanceOf(Refusal.class);
    assertThat(bench.after(30).budgets().get(0).bottle().usedMl()).isZero();
    bench.until(now -> now.approvals().isEmpty());
    assertThat(service.send(new Action.Dose("acid", 1), ROBOT).result())
        .as("a withdrawal is no rejection")
        .isEqualTo("waiting");
  }

  @Test
  void aRequestThatGetsItsTurnAfterItsTokenIsGoneDoesNothing() {
    simulate();
    Caller gone = new Caller("Grace", false, () -> false);
    List<Runnable> requests =
        List.of(
            () -> service.send(STIR, gone),
            () -> service.start(ServedFixture.target("stir=300"), gone),
            () -> service.refill("acid-pump", 10, gone),
            () -> service.freshVessel(gone));
    for (Runnable request : requests) {
      assertThatThrownBy(request::run).hasMessageContaining("withdrawn");
    }
    Snapshot later = bench.after(30);
    assertThat(later.run()).isNull();
    assertThat(later.budgets().get(0).bottle().usedMl()).isZero();
    assertThat(reading("stirrer", "stir_rpm")).isZero();
    assertThat(service.send(new Action.SetValve(false), gone).result())
        .as("a stop")
        .isEqualTo("confirmed");
  }

  @Test
  void aResetThatWaitsIsWithdrawnWithItsToken() {
    simulate();
    service.stop(ADA);
    bench.after(30);
    // The interlock's thread is kept busy until the token is gone.
    CompletableFuture<Boolean> busy = new CompletableFuture<>();
    CompletableFuture<Boolean> free = new CompletableFuture<>();
    bench
        .simulation
        .scheduler()
        .execute(
            () -> {
              busy.complete(true);
              free.join();
            });
    busy.join();
    try {
      assertThatThrownBy(() -> service.reset(new Caller("Grace", false, () -> false)))
          .hasMessageContaining("withdrawn");
    } finally {
      free.complete(true);
    }
    assertThat(bench.after(30).status()).isEqualTo("tripped");
    service.reset(ADA);
    bench.until("idle");
  }

  @Test
  void aSimulatedRunAsksForItsApprovalsAndCanBePausedCancelledAndResumed() {
    String yaml =
        BuiltInFiles.text("benches", "reference").orElseThrow()
            + "approvals: {commands: [{do: dose}]}\n";
    serve(
        new ServedFixture(
            data, BenchFile.parse("bench", yaml), Stage.SIMULATION, backend -> backend));
    String id = service.start(ServedFixture.target("ph=8"), ADA);
    Snapshot.Approval first = bench.until(now -> !now.approvals().isEmpty()).approvals().get(0);
    assertThat(first.device()).isEqualTo("base-pump");
    assertThat(first.reason()).isNotEmpty();
    assertThatThrownBy(() -> service.send(STIR, ADA)).hasMessageContaining("pause it first");

    service.pause(ADA);
    service.decide(first.id(), true, ADA);
    assertThat(bench.after(120).approvals()).isEmpty();
    assertThat(service.send(STIR, ADA).result()).isEqualTo("confirmed");
    service.cancel(ADA);
    assertThat(bench.untilRun("cancelled").run().resumable()).isTrue();

    assertThat(service.resume(id, ADA)).isEqualTo(id);
    assertThat(bench.until(now -> !now.approvals().isEmpty()).budgets().get(1).run().usedMl())
        .isEqualTo(first.amount());
  }

  @Test
  void aDoseByHandInAPauseIsTheRunsAndNoSteps() {
    simulate();
    String id =
        service.start(
            new StartRequest(
                null, "ph-stat", null, List.of(), null, null, null, null, RunLabels.NONE),
            ADA);
    bench.until(now -> now.state().path("stir_rpm").asDouble() > 250);
    service.pause(ADA);
    bench.after(120);
    assertThat(service.send(new Action.Dose("acid", 1), ADA).result()).isEqualTo("confirmed");
    bench.after(30);
    service.cancel(ADA);
    Snapshot.Run run = bench.untilRun("cancelled").run();

    assertThat(run.dosedMl()).containsEntry("acid-pump", 1.0).isEqualTo(run.chargedMl());
    try (Journal journal = Journal.read(data)) {
      assertThat(journal.summary(id).end().at("/recipe/by_hand/dosed_ml/acid").asDouble())
          .isEqualTo(1);
    }
  }

  @Test
  void aTargetBeyondAllThatTheInterlockPermitsIsRefusedAtOnce() {
    simulate();
    for (String beyond : List.of("temperature=59.9", "temperature=10.2", "ph=9.9", "stir=900")) {
      assertThatThrownBy(() -> service.start(ServedFixture.target(beyond), ADA))
          .isInstanceOf(BadInput.class)
          .hasMessageContaining("cannot be reached");
    }
    StartRequest recipe =
        new StartRequest(
            null, "ph-stat", null, List.of("ph=9.85"), null, null, null, null, RunLabels.NONE);
    assertThatThrownBy(() -> service.start(recipe, ADA)).hasMessageContaining("cannot be reached");
    // The furthest that a run on this bench gets.
    for (String edge : List.of("temperature=57,ph=9.65,stir=761", "temperature=12.4,ph=4.3")) {
      assertThat(service.runs().check(ServedFixture.target(edge)).longestS()).isPositive();
    }
  }

  @Test
  void aFreshVesselInASimulationLeavesItsBottlesAndFaults() {
    simulate();
    service.start(ServedFixture.target("ph=8,stir=300"), ADA);
    Snapshot used = bench.untilRun("succeeded");
    service.inject("empty:acid-pump", ADA);

    service.freshVessel(ADA);
    Snapshot fresh = bench.after(60);
    assertThat(fresh.state().path("ph").asDouble()).isBetween(6.9, 7.1);
    assertThat(fresh.vessel().volumeMl()).isEqualTo(500);
    assertThat(fresh.alarms()).isEmpty();
    assertThat(fresh.budgets().get(1).bottle()).isEqualTo(used.budgets().get(1).bottle());
    service.start(ServedFixture.target("ph=6,stir=300"), ADA);
    assertThat(bench.until("tripped").trips().get(0).source()).isEqualTo("acid-pump");
  }

  @Test
  void noRequestNamesAProgramOrAFile() {
    simulate();
    for (StartRequest order :
        List.of(
            new StartRequest(
                null, null, null, List.of(), "exec:true", null, null, null, RunLabels.NONE),
            new StartRequest(
                null, null, null, List.of(), "llm:prompt.yaml", null, null, null, RunLabels.NONE),
            new StartRequest(
                null, null, null, List.of(), null, null, "prompt.yaml", null, RunLabels.NONE),
            new StartRequest(
                null, "recipe.yaml", null, List.of(), null, null, null, null, RunLabels.NONE))) {
      assertThatThrownBy(() -> service.start(order, ADA))
          .isInstanceOf(BadInput.class)
          .hasMessageContaining("does not offer");
    }
    assertThat(service.snapshot().run()).isNull();
  }

  @Test
  void aRealBenchWaitsForItsDevicesAndKeepsItsLedgerAndLatchAcrossGateways() throws Exception {
    unplugged.add("ph-meter");
    drive();
    assertThat(bench.until("unreachable").health().healthy()).isFalse();
    assertThatThrownBy(() -> service.start(ServedFixture.target("stir=300"), ADA))
        .hasMessageContaining("ph-meter");
    unplugged.clear();
    bench.until("idle");
    assertThatThrownBy(() -> service.start(ServedFixture.target("stir=300"), ROBOT))
        .hasMessageContaining("needs a person");
    assertThatThrownBy(() -> service.inject("frozen:ph-meter", ADA)).hasMessageContaining("real");

    service.send(STIR, ADA);
    bench.after(20);
    assertThat(service.send(new Action.Dose("acid", 50), ADA).result()).isEqualTo("vetoed");
    assertThat(service.send(new Action.Dose("acid", 1), ADA).result()).isEqualTo("confirmed");
    service.stop(ADA);
    bench.close();
    assertThat(StoredInventory.read(data, bench.servedBench.bench, () -> 0).drawnMl())
        .containsEntry("acid-pump", 1.0);

    drive();
    Snapshot next = bench.after(1);
    assertThat(next.trips()).extracting(Trip::reason).containsExactly("emergency stop by Ada");
    assertThat(next.budgets().get(0).hour().usedMl()).isEqualTo(1);
    service.refill("acid-pump", 0.5, ADA);
    service.reset(ADA);
    bench.until("idle");
    service.send(STIR, ADA);
    bench.after(20);
    assertThat(service.check(new Action.Dose("acid", 1)).reason()).contains("bottle_ml");
  }

  @Test
  void anEarlierGatewaysDosesFillTheVesselUntilAPersonRecordsAFreshOne() {
    DoseLedger.draw(
        data, BenchFile.load(BenchFile.REFERENCE).bench(), "base-pump", 249, false, "Ada");
    drive();
    bench.until("idle");
    // A real run's journal counts 15 s with no write as a failed disk: 15 ms at top speed.
    bench.simulation.setSpeed(3);
    String id = service.start(ServedFixture.target("temperature=40,stir=300"), ADA);
    bench.after(15);
    service.pause(ADA);
    assertThat(service.send(new Action.Dose("acid", 1), ADA).rule()).isEqualTo("overflow");
    assertThatThrownBy(() -> service.freshVessel(ADA)).hasMessageContaining("cancel it first");
    service.cancel(ADA);
    bench.untilRun("cancelled");
    bench.simulation.setSpeed(1000);
    assertThatThrownBy(() -> service.freshVessel(ROBOT)).hasMessageContaining("only a person");

    service.freshVessel(ADA);
    bench.until("idle");
    service.send(STIR, ADA);
    bench.after(20);
    assertThat(service.send(new Action.Dose("acid", 1), ADA).result()).isEqualTo("confirmed");
    try (Journal journal = Journal.read(data)) {
      assertThat(Replay.of(journal, id, null, null).identical()).isTrue();
    }
  }

  @Test
  void aStopThatIsNotConfirmedAtTheEndOfARunTripsTheBench() {
    simulate();
    service.start(ServedFixture.target("temperature=50,valve=open"), ADA);
    bench.until(now -> now.state().path("valve").asText().equals("open"));
    service.pause(ADA);
    service.inject("timeout:valve", ADA);
    service.cancel(ADA);
    assertThat(bench.until("tripped").trips().get(0).reason()).contains("valve");
    assertThat(bench.after(30).unconfirmed()).containsExactly("valve");

    service.renew(ADA);
    assertThat(bench.until("idle").faults()).isEmpty();
  }

  /** Its bath is slow, so the readings take over 8 s to show that it has stopped. */
  @Test
  void aStopThatIsStillSettlingDoesNotTripTheHandover() {
    String file =
        """
        format: 1
        name: slow
        vessel: {volume_ml: 1500, jacket_ml: 400, transfer_w_per_k: 15, loss_w_per_k: 0.5}
        envelope: {temperature_c: {min: 15, max: 55}, stir_rpm: {min: 0, max: 1700}}
        devices:
          bath: {instrument: huber-pb, heater_w: 1000, bath_ml: 4000}
          stirrer: {instrument: ika-rct}
          thermometer: {instrument: atlas-ezo-rtd}
        """;
    serve(
        new ServedFixture(
            data, BenchFile.parse("slow.yaml", file), Stage.SIMULATION, same -> same));
    bench.until("idle");
    service.start(ServedFixture.target("temperature=45,stir=300"), ADA);
    bench.until(now -> now.state().path("temperature_c").asDouble() > 26);

    service.cancel(ADA);
    bench.untilRun("cancelled");

    assertThat(bench.after(30).trips()).isEmpty();
  }

  @Test
  void aManualCommandThatCameTooLateIsRefusedUnlessItStops() {
    simulate();
    for (boolean agent : new boolean[] {false, true}) {
      Caller late = new Caller("late", agent, () -> true, Instant.EPOCH);
      assertThatThrownBy(() -> service.send(STIR, late)).hasMessageContaining("too late");
      assertThat(service.send(new Action.SetValve(false), late).result()).isEqualTo("confirmed");
    }
  }

  @Test
  void anAgentCannotHaveAProgramRehearse() {
    simulate();
    Reruns offering =
        new Reruns(
            bench.servedBench,
            new AllowedAgents(
                bench.servedBench.bench, true, List.of("exec:true"), List.of(), name -> name));

    assertThatThrownBy(() -> offering.rehearse(ServedFixture.target("stir=300"), ROBOT))
        .hasMessageContaining("only a person");
    assertThat(service.rehearse(ServedFixture.target("stir=300"), ROBOT)).isNotEmpty();
  }

  @Test
  void anInterlockThatFallsSilentIsUnhealthy() {
    simulate();
    AtomicLong real = new AtomicLong();
    ServedBench parts = bench.servedBench;
    BenchSnapshots snapshots =
        new BenchSnapshots(
            parts.bench, parts.stage, () -> 0, real::get, new Inventory(parts.bench, () -> 0));
    assertThat(snapshots.health(parts.session).problems())
        .noneMatch(why -> why.contains("interlock"));
    real.set(Clock.toNanos(4));
    assertThat(snapshots.health(parts.session).problems())
        .anyMatch(why -> why.contains("interlock"));
  }

  private double reading(String device, String quantity) {
    return service.snapshot().devices().stream()
        .filter(each -> each.name().equals(device))
        .flatMap(each -> each.readings().stream())
        .filter(each -> each.quantity().equals(quantity))
        .findFirst()
        .orElseThrow()
        .value();
  }

  private Backend plugs(Backend simulated) {
    return new Backend() {
      @Override
      public Scheduler scheduler() {
        return simulated.scheduler();
      }

      @Override
      public Map<String, Connection> connections() {
        Map<String, Connection> all = new HashMap<>(simulated.connections());
        all.replaceAll(
            (name, each) ->
                new Connection(
                    done -> {
                      if (unplugged.contains(name)) {
                        done.accept(new Poll.Refused("no such port"));
                      } else {
                        each.sensor().read(done);
                      }
                    },
                    each.actuator()));
        return all;
      }

      @Override
      public LoopThread loopThread() {
        return simulated.loopThread();
      }
    };
  }
}
