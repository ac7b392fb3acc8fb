package dev.labgate.interlock;

import static dev.labgate.api.Quantity.BATH;
import static dev.labgate.api.Quantity.ON;
import static dev.labgate.api.Quantity.PH;
import static dev.labgate.api.Quantity.STIR;
import static dev.labgate.api.Quantity.TEMPERATURE;
import static dev.labgate.interlock.Benches.reference;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.labgate.api.Command.Dose;
import dev.labgate.api.Command.SetStir;
import dev.labgate.api.Command.Stop;
import dev.labgate.api.Command.SwitchOn;
import dev.labgate.api.Outcome;
import dev.labgate.api.bench.Bench;
import dev.labgate.api.bench.Device;
import dev.labgate.api.bench.Instruments;
import dev.labgate.api.bench.Limits;
import dev.labgate.api.bench.Setting;
import dev.labgate.api.bench.Settings;
import dev.labgate.interlock.ScriptedDevice.Line;
import dev.labgate.interlock.internal.rules.RuleSet;
import dev.labgate.interlock.internal.rules.RuleSets;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DosingTest {
  private final ScriptedBench bench = ScriptedBench.stirred();

  private static ScriptedBench stirred(Bench file, double ph) {
    return ScriptedBench.of(file).reads(PH, ph).start().stir();
  }

  @ParameterizedTest
  @CsvSource({"0.5, 1.0", "1, 1.3", "5, 3.6", "18, 11", "18.2, 12"})
  void theCutoffClosesForJustTheDoseAndThenTheDoseGoes(double ml, double pulseSeconds) {
    ScriptedBench high = stirred(Benches.limited(reference(), PH, Limits.of(2, 12)), 7).run(0.2);
    high.events.clear();
    high.dose("acid-pump", ml).run(0.2);
    assertThat(high.events(Event.Sent.class))
        .extracting(sent -> sent.device() + " " + sent.command())
        .containsExactly("acid-cutoff " + new SwitchOn(pulseSeconds), "acid-pump " + new Dose(ml));
    assertThat(high.events(Event.Judged.class))
        .extracting(Event.Judged::command)
        .containsExactly(new Dose(ml));
    assertThat(high.run(pulseSeconds - 0.25).veto("acid-pump", new Dose(1)).reason())
        .isEqualTo("acid-pump is still delivering its last dose");
    assertThat(high.run(0.2).check("acid-pump", new Dose(1))).isEqualTo(new Verdict.Permit());
    assertThat(high.outcomes("acid-pump")).containsExactly(new Outcome.Confirmed());
    assertThat(high.run(4).status().alarm()).isFalse();
  }

  @Test
  void aDoseInDoubtCountsAndIsNeverSentAgain() {
    bench.device("acid-pump").line = Line.DEAF_TO_US;
    bench.dose("acid-pump", 2).run(3);
    assertThat(bench.veto("acid-pump", new Dose(1)).rule())
        .as("it may have begun only now")
        .isEqualTo("pump");
    bench.run(20);
    assertThat(bench.device("acid-pump").commands()).containsExactly(new Dose(2));
    assertThat(bench.outcomes("acid-pump")).containsExactly(new Outcome.Unknown("timed out"));
    assertThat(bench.status().dosedMl()).isEqualTo(Map.of("acid-pump", 2.0, "base-pump", 0.0));
  }

  @Test
  void aRefusedDoseCostsNoBudget() {
    ScriptedBench tight =
        stirred(Benches.set(reference(), "acid-pump", Setting.MAX_ML_PER_HOUR, 3), 7)
            .dose("acid-pump", 1)
            .run(5);
    tight.device("acid-pump").line = Line.REJECTS;
    assertThat(tight.dose("acid-pump", 2).run(5).status().dosedMl())
        .containsEntry("acid-pump", 1.0);
    assertThat(tight.largestDose("acid-pump")).isEqualTo(2);
  }

  @ParameterizedTest
  @CsvSource({"SILENT, 0.05", "REJECTS, 0.05", "DEAF_TO_US, 0.05", "UP, 1.1"})
  void aCutoffThatDoesNotConfirmInTimeMeansNoDoseAndNoSecondPulse(Line line, double replySeconds) {
    ScriptedDevice cutoff = bench.run(0.2).device("acid-cutoff");
    cutoff.line = line;
    cutoff.replySeconds = replySeconds;
    bench.dose("acid-pump", 1).run(10);
    assertThat(cutoff.commands()).containsExactly(new SwitchOn(1.3), new Stop());
    assertThat(bench.device("acid-pump").commands()).isEmpty();
    assertThat(bench.outcomes("acid-pump"))
        .containsExactly(new Outcome.Failed("acid-cutoff did not close in time"));
    assertThat(bench.status().dosedMl()).containsEntry("acid-pump", 0.0);
  }

  @ParameterizedTest
  @CsvSource({"0.8, true", "3.9, false"})
  void aDoseWaitsBrieflyForThePumpsLine(double replySeconds, boolean sent) {
    ScriptedDevice pump = bench.run(0.2).device("acid-pump");
    pump.replySeconds = replySeconds;
    bench.run(3.9).dose("acid-pump", 1).run(0.65);
    assertThat(bench.device("acid-cutoff").commands()).isEmpty();
    assertThat(bench.run(0.06).device("acid-cutoff").commands()).hasSize(sent ? 1 : 0);
    assertThat(bench.run(3).outcomes("acid-pump"))
        .containsExactly(
            sent ? new Outcome.Confirmed() : new Outcome.Failed("acid-pump stayed busy"));
  }

  @Test
  void noPollTakesTheLineWhileTheCutoffCloses() {
    bench.run(3.9).device("acid-cutoff").replySeconds = 0.4;
    bench.device("acid-pump").polls = 0;
    assertThat(bench.dose("acid-pump", 1).run(0.5).device("acid-pump").polls).isZero();
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 0.2})
  void aStopCallsOffADoseThatHasNotBegun(double sincePoll) {
    bench.run(sincePoll).dose("acid-pump", 1).send("acid-pump", new Stop()).run(5);
    assertThat(bench.device("acid-pump").commands()).containsExactly(new Stop());
    assertThat(bench.device("acid-cutoff").commands()).endsWith(new Stop());
    assertThat(bench.outcomes("acid-pump")).contains(new Outcome.Failed("stopped before it began"));
  }

  @Test
  void aPumpMayStillReportRunningJustAfterItsDose() {
    bench.run(0.2).dose("acid-pump", 1).run(0.2).device("acid-pump").set(ON, 1);
    assertThat(bench.run(5).trips()).isEmpty();
    assertThat(bench.run(4).trips()).containsExactly("uncommanded acid-pump");
  }

  @Test
  void dosesThatHaveNotShownYetAddUp() {
    ScriptedBench low = stirred(reference(), 5);
    double total = 0;
    while (low.check("acid-pump", new Dose(0.5)) instanceof Verdict.Permit) {
      low.dose("acid-pump", 0.5).run(1.2);
      total += 0.5;
    }
    assertThat(total).isEqualTo(1.5);
    assertThat(low.veto("acid-pump", new Dose(0.5)).reason())
        .isEqualTo(
            "from pH 5 there is room for 7.67 mL before the limit of pH 4; earlier doses may still add 5.83 mL, and this one could deliver 1.94 mL");
    assertThat(low.check("base-pump", new Dose(4)))
        .as("the way back stays open")
        .isEqualTo(new Verdict.Permit());
  }

  /** The reference figures are 5 s at 300 rpm and a lag of 8 s, each 30% slower. */
  @ParameterizedTest
  @CsvSource({"300, 6.5", "100, 19.5"})
  void aDoseCountsUntilItHasMixedAndPassedTheProbesLag(double rpm, double mixingSeconds) {
    ScriptedBench low = stirred(reference(), 5).send("stirrer", new SetStir(rpm)).run(3);
    low.dose("acid-pump", 2).run(7);
    assertThat(unseenMl(low)).as("pumping, and the probes' delay").isEqualTo(3.36);
    double seconds = 20;
    double lag = 10.4;
    double share =
        (lag * Math.exp(-seconds / lag) - mixingSeconds * Math.exp(-seconds / mixingSeconds))
            / (lag - mixingSeconds);
    assertThat(unseenMl(low.run(1 + seconds))).isBetween(3.36 * share, 3.36 * share * 1.08);
    assertThat(unseenMl(low.run(300))).isZero();
  }

  @Test
  void aDoseStaysUnseenWhileTheStirrerStandsOrTheProbesAreBehind() {
    ScriptedBench jammed = stirred(reference(), 5).dose("acid-pump", 2).reads(STIR, 0);
    assertThat(unseenMl(jammed.run(120).reads(STIR, 300).run(1.2))).isGreaterThan(3.3);

    ScriptedBench behind = stirred(reference(), 5).dose("acid-pump", 2);
    List.of("ph-meter", "second-probe").forEach(name -> behind.device(name).readingAgeSeconds = 4);
    assertThat(unseenMl(behind.run(120))).isEqualTo(3.36);
  }

  @Test
  void reagentsOfDifferentStrengthCountByTheirMoles() {
    Device strong =
        Benches.device("strong", Instruments.ATLAS_EZO_PMP)
            .with(Settings.NONE.with(Setting.REAGENT, "acid").with(Setting.MOLAR, 0.5));
    ScriptedBench low = stirred(Benches.plus(reference(), strong), 5).dose("strong", 1).run(1);
    assertThat(low.device("strong").commands()).containsExactly(new Dose(1));
    assertThat(unseenMl(low)).as("1 mL, 30% and 1% over, twice as strong").isEqualTo(2.63);
  }

  private static double unseenMl(ScriptedBench bench) {
    return Double.parseDouble(
        bench.veto("acid-pump", new Dose(50)).reason().replaceAll(".*still add (\\S+) mL.*", "$1"));
  }

  private static double roomMl(ScriptedBench bench, String pump) {
    return Double.parseDouble(
        bench.veto(pump, new Dose(100)).reason().replaceAll(".*room for (\\S+) mL.*", "$1"));
  }

  /** By charge balance the reference vessel takes 10 and 20 mL to reach these pH values. */
  @ParameterizedTest
  @CsvSource({
    "acid-pump, 5.88, 10",
    "acid-pump, 4.71, 20",
    "base-pump, 8.09, 10",
    "base-pump, 9.18, 20"
  })
  void theRoomIsALittleLessThanTheTrueCurveAllows(String pump, double limit, double trueMl) {
    Limits limits = limit < 7 ? Limits.of(limit, 14) : Limits.of(0, limit);
    Bench file = Benches.set(Benches.limited(reference(), PH, limits), Setting.GUARD_PH, 0);
    assertThat(roomMl(stirred(file, 7), pump)).isBetween(0.75 * trueMl, 0.95 * trueMl);
  }

  @Test
  void theRoomAllowsForCoolingToTheRoomOrToTheSetpoint() {
    double atRoom = roomMl(stirred(reference(), 9.3), "base-pump");
    ScriptedBench hot =
        ScriptedBench.of(reference()).reads(PH, 9.3).reads(TEMPERATURE, 55).start().stir();
    assertThat(roomMl(hot, "base-pump")).isBetween(atRoom - 2.2, atRoom - 1.4);
    assertThat(roomMl(stirred(reference(), 9.3).heat(12), "base-pump"))
        .isBetween(atRoom - 1.2, atRoom - 0.5);
    assertThat(roomMl(stirred(reference(), 9.3).heat(50), "base-pump")).isEqualTo(atRoom);
  }

  @Test
  void ofTwoProbesThatDisagreeTheWorseCounts() {
    ScriptedBench split = ScriptedBench.of(reference());
    split.device("ph-meter").set(PH, 9.8);
    split.device("second-probe").set(PH, 4.2);
    split.start().stir().run(30);
    assertThat(split.largestDose("acid-pump") + split.largestDose("base-pump")).isZero();
    assertThat(split.trips()).isEmpty();
  }

  @Test
  void theDeclaredProcessTakesItsShareOfTheRoom() {
    ScriptedBench souring = stirred(Benches.set(reference(), Setting.PROCESS_ACID, 15), 7);
    assertThat(roomMl(souring, "acid-pump"))
        .isCloseTo(roomMl(bench, "acid-pump") - 1, within(0.011));
    assertThat(roomMl(souring, "base-pump")).isEqualTo(roomMl(bench, "base-pump"));
  }

  @Test
  void aVerdictUsesTheReadingThatHasJustArrived() {
    assertThat(stirred(reference(), 4.5).reads(PH, 4.25).run(1.1).largestDose("acid-pump"))
        .isZero();
    ScriptedBench low = stirred(reference(), 4.5).reads(PH, 4.25).run(0.1);
    assertThat(low.veto("acid-pump", new Dose(0.5)).reason()).startsWith("from pH 4.25 ");
  }

  @Test
  void anUndeclaredMediumIsPlainWater() {
    Bench water =
        new Bench("water", Settings.NONE, reference().envelope(), reference().devices(), List.of());
    Verdict.Veto veto = stirred(water, 7).veto("acid-pump", new Dose(0.5));
    assertThat(veto.reason()).contains("room for 0.14 mL").endsWith("counts as plain water)");
    assertThat(veto.largest()).isNull();
    // 2 mM per pH in half a litre, over 2.88 pH, is 11.52 mL more.
    assertThat(roomMl(stirred(Benches.set(water, Setting.OTHER_BUFFER, 2), 7), "acid-pump"))
        .isEqualTo(10.5);
  }

  @Test
  void theLargestDoseOfferedPassesAndAHundredthMoreDoesNot() {
    SplittableRandom random = new SplittableRandom(4);
    for (int i = 0; i < 25; i++) {
      ScriptedBench any =
          ScriptedBench.of(reference())
              .reads(PH, random.nextDouble(4.7, 9.2))
              .reads(TEMPERATURE, random.nextDouble(15, 55))
              .start()
              .stir();
      String pump = random.nextBoolean() ? "acid-pump" : "base-pump";
      double largest = any.largestDose(pump);
      assertThat(any.check(pump, new Dose(largest))).isEqualTo(new Verdict.Permit());
      assertThat(any.veto(pump, new Dose(largest + 0.01)).largest()).isEqualTo(new Dose(largest));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "MAX_DOSE_ML, 2.5, 2.5, 2.5",
    "MAX_ON_S, 1, 1.75, 1.75",
    "MAX_ML_PER_HOUR, 2.5, 1.4, 2.5",
    "MAX_ML_PER_RUN, 2.5, 1.4, 1.4",
    "BOTTLE_ML, 2.5, 1.4, 1.4"
  })
  void budgetsHold(Setting budget, double allowed, double leftAtOnce, double leftAfterAnHour) {
    ScriptedBench tight =
        stirred(Benches.set(reference(), "acid-pump", budget, allowed), 7)
            .dose("acid-pump", 1.1)
            .run(budget == Setting.MAX_ML_PER_HOUR ? 3599 : 5);
    assertThat(tight.veto("acid-pump", new Dose(3)).reason())
        .startsWith("3 mL is over the " + leftAtOnce + " mL that " + budget.key());
    assertThat(tight.largestDose("acid-pump")).isEqualTo(leftAtOnce);
    assertThat(tight.run(1).largestDose("acid-pump")).isEqualTo(leftAfterAnHour);
  }

  @ParameterizedTest
  @CsvSource({"MAX_ML_PER_HOUR, 7", "MAX_ML_PER_RUN, 8", "BOTTLE_ML, 4"})
  void dosesFromBeforeARestartStillCount(Setting budget, double leftMl) {
    List<PastDose> past =
        List.of(
            new PastDose("acid-pump", 2, 400, true, true, true),
            new PastDose("acid-pump", 4, 9000, false, true, false),
            new PastDose("acid-pump", 1, 500, false, false, false),
            new PastDose("gone", 1, 1, true, true, true));
    ScriptedBench resumed =
        new ScriptedBench(
                Benches.set(reference(), "acid-pump", budget, 10),
                options -> options.pastDoses(past).ruleSet(RuleSets.strengthKnown(RuleSet.FULL)))
            .start()
            .stir();
    assertThat(resumed.largestDose("acid-pump")).isEqualTo(leftMl);
  }

  @ParameterizedTest
  @CsvSource({"10, true", "300, false"})
  void aDoseJustBeforeARestartMayBeUnmixed(double ageSeconds, boolean unseen) {
    ScriptedBench resumed =
        new ScriptedBench(
            reference(),
            options ->
                options.pastDoses(
                    List.of(new PastDose("acid-pump", 2, ageSeconds, true, true, true))));
    assertThat(unseenMl(resumed.start().stir()) > 3).isEqualTo(unseen);
  }

  @Test
  void theVesselHoldsEveryDoseWithOnePumpStuckThroughout() {
    ScriptedBench small = stirred(Benches.set(reference(), Setting.CAPACITY_ML, 508), 7);
    small.dose("acid-pump", 0.5).run(2).dose("acid-pump", 0.5).run(2).dose("base-pump", 0.5).run(2);
    // 8 mL, less 2 x 1.944 from a stuck acid pump and 0.505 from a healthy base pump.
    assertThat(small.veto("base-pump", new Dose(5)).reason())
        .startsWith("the vessel may have only 2.81 mL of space left");
    assertThat(small.veto("acid-pump", new Dose(5)).reason())
        .startsWith("the vessel may have only 2.81 mL of space left");
    assertThat(small.largestDose("acid-pump")).isEqualTo(1.31);
  }

  @ParameterizedTest
  @CsvSource({"acid-pump, true, true", "acid-pump, false, false", "since-renamed, true, true"})
  void anEarlierRunsDosesTakeUpSpaceWhileTheyAreInTheVessel(
      String pump, boolean inVessel, boolean vetoed) {
    List<PastDose> past = List.of(new PastDose(pump, 249, 9000, false, false, inVessel));
    ScriptedBench next =
        new ScriptedBench(reference(), options -> options.pastDoses(past)).start().stir();
    assertThat(next.largestDose("acid-pump") < 1).isEqualTo(vetoed);
  }

  @Test
  void aLedgerThatOverfillsTheVesselDoesNotExcuseAThermometerThatStandsStill() {
    List<PastDose> past = List.of(new PastDose("acid-pump", 20_000, 9000, false, false, true));
    ScriptedBench next =
        new ScriptedBench(
            Benches.without(reference(), "second-probe"), options -> options.pastDoses(past));
    assertThat(next.reads(BATH, 50).start().stir().heat(50).run(120).trips())
        .contains("no-response thermometer");
  }

  @ParameterizedTest
  @CsvSource({"acid-pump, -1", "base-pump, 1"})
  void dosesThatMoveThePhAreNoFaultHoweverMany(String pump, int sign) {
    for (int i = 0; i < 6; i++) {
      bench
          .dose(pump, 2)
          .run(2)
          .ramp(PH, 7 + sign * 0.15 * i, 7 + sign * 0.15 * (i + 1), 10)
          .run(20);
    }
    assertThat(bench.run(200).trips()).isEmpty();
  }

  @Test
  void aTubeThatBlocksLaterTripsEvenIfDosesAreFarApart() {
    bench.dose("base-pump", 10).run(2).ramp(PH, 7, 8, 20).run(200);
    int doses = 0;
    for (; bench.trips().isEmpty() && doses < 20; doses++) {
      bench.dose("base-pump", 1).run(300);
    }
    assertThat(doses).isEqualTo(6);
    assertThat(bench.status().trips().get(0).reason())
        .matches(
            "dosed 5\\.\\d+ mL, but no response in the pH: check the tube, the bottle and the probe");
  }

  @ParameterizedTest
  @CsvSource({"0.09, false", "0.03, true"})
  void dosesThatACultureUsesUpAreNoFaultWhileEachShows(double risePh, boolean trips) {
    for (int i = 0; i < 16 && bench.trips().isEmpty(); i++) {
      bench
          .dose("base-pump", 1)
          .run(3)
          .ramp(PH, 7, 7 + risePh, 15)
          .run(25)
          .ramp(PH, 7 + risePh, 7, 60);
    }
    assertThat(bench.trips()).hasSize(trips ? 1 : 0);
  }

  @Test
  void oneProbeThatRespondsIsEnough() {
    bench
        .dose("base-pump", 10)
        .run(2)
        .during(20, share -> bench.device("second-probe").set(PH, 7 + share));
    assertThat(bench.run(200).trips()).isEmpty();
  }

  @Test
  void acidAndBaseThatCancelAreNoFault() {
    for (int i = 0; i < 10; i++) {
      bench.dose("base-pump", 3).dose("acid-pump", 3).run(40);
    }
    assertThat(bench.trips()).isEmpty();
  }

  @Test
  void baseThatOnlyBalancesTheDeclaredProcessIsNoFaultButMoreIs() {
    ScriptedBench stat = stirred(Benches.set(reference(), Setting.PROCESS_ACID, 15), 7);
    for (int i = 0; i < 40; i++) {
      stat.dose("base-pump", 1).run(60);
    }
    assertThat(stat.trips()).isEmpty();
    for (int i = 0; i < 10 && stat.trips().isEmpty(); i++) {
      stat.dose("base-pump", 5).run(60);
    }
    assertThat(stat.trips()).containsExactly("no-response base-pump");
  }

  @Test
  void aMediumKnownOnlyByItsLeastCapacityMayBeFarStronger() {
    ScriptedBench vague = stirred(Benches.set(reference(), Setting.OTHER_BUFFER, 0.01), 7);
    assertThat(vague.dose("acid-pump", 15).run(200).trips()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"0.28, false, false", "0.4, false, true", "0.4, true, false"})
  void aPumpIsProvedByAClearMoveThatIsItsAlone(
      double movedPh, boolean anotherDoses, boolean proved) {
    Device spare =
        Benches.device("spare", Instruments.ATLAS_EZO_PMP)
            .with(Settings.NONE.with(Setting.REAGENT, "base"));
    ScriptedBench low = stirred(Benches.plus(reference(), spare), 4.3);
    assertThat(low.veto("base-pump", new Dose(5)).reason())
        .matches("base-pump has not yet shown .* room for only 1.\\d+ mL before the limit of pH 4");
    low.dose("base-pump", 1)
        .run(2)
        .ramp(PH, 4.3, 4.3 + movedPh, 10)
        .run(40)
        .dose(anotherDoses ? "spare" : "base-pump", 2)
        .run(200);
    assertThat(low.check("base-pump", new Dose(15)) instanceof Verdict.Permit).isEqualTo(proved);
  }

  @Test
  void aNewBottleHasItsOwnBudgetAndMustBeProvedAgain() {
    ScriptedBench low = stirred(Benches.set(reference(), "base-pump", Setting.BOTTLE_ML, 100), 4.3);
    low.dose("base-pump", 1).run(2).ramp(PH, 4.3, 4.7, 10).run(40).dose("base-pump", 2).run(200);
    assertThat(low.check("base-pump", new Dose(15))).isInstanceOf(Verdict.Permit.class);

    low.interlock.refill("base-pump", 0);
    assertThat(low.run(1).veto("base-pump", new Dose(15)).rule()).isEqualTo("unproved-pump");

    low.interlock.refill("base-pump", 99);
    assertThat(low.run(1).largestDose("base-pump")).isEqualTo(1);
  }

  @Test
  void aNewBottleMustShowItsStrengthAgain() {
    ScriptedBench unknown = new ScriptedBench(reference(), options -> options).start().stir();
    unknown.dose("acid-pump", 3).run(2).ramp(PH, 7, 6.65, 10).run(200);
    assertThat(unknown.check("acid-pump", new Dose(12))).isInstanceOf(Verdict.Permit.class);

    unknown.interlock.refill("acid-pump", 0);
    assertThat(unknown.run(1).veto("acid-pump", new Dose(12)).rule())
        .isEqualTo("unproved-strength");
  }

  @Test
  void anUnprovedPumpsDosesCountTowardBothLimits() {
    ScriptedBench low = stirred(reference(), 5);
    double before = low.largestDose("base-pump");
    assertThat(unseenMl(low.dose("base-pump", 2))).isEqualTo(2.1);
    assertThat(low.dose("acid-pump", 1).run(3).largestDose("base-pump"))
        .isCloseTo(before - 3, within(0.011));
  }

  @Test
  void swappedBottlesTrip() {
    bench.dose("base-pump", 4).run(2).ramp(PH, 7, 6.6, 15);
    assertThat(bench.run(20).trips()).containsExactly("wrong-direction base-pump");
  }

  @Test
  void aPhThatMovesByItselfIsAnAlarmWhileThePumpsAreCutOff() {
    assertThat(bench.run(60).ramp(PH, 7, 7.55, 20).run(20).alarms()).isEmpty();
    assertThat(bench.ramp(PH, 7.55, 8, 10).run(5).alarms()).containsExactly("unexplained ph");
    assertThat(bench.trips()).isEmpty();
    assertThat(bench.alarmMessages())
        .singleElement()
        .asString()
        .endsWith("in a minute with no dose");
  }

  @Test
  void aDoseOrTheDeclaredProcessExplainsIt() {
    assertThat(bench.run(60).dose("base-pump", 1).ramp(PH, 7, 8, 20).run(200).status().alarm())
        .isFalse();
    ScriptedBench souring = stirred(Benches.set(reference(), Setting.PROCESS_ACID, 100), 7).run(60);
    assertThat(souring.ramp(PH, 7, 6, 20).run(80).status().alarm()).isFalse();
    assertThat(souring.ramp(PH, 6, 7, 20).alarms()).containsExactly("unexplained ph");
  }
}
