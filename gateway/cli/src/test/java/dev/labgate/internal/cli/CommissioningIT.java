package dev.labgate.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.labgate.api.bench.Bench;
import dev.labgate.api.bench.Setting;
import dev.labgate.api.bench.Settings;
import dev.labgate.internal.cli.EmulatedBench.Launched;
import dev.labgate.internal.files.BenchFile;
import dev.labgate.internal.files.BenchWriter;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Doctor, discover and calibrate, with the real drivers against the emulators. */
@Execution(ExecutionMode.CONCURRENT)
class CommissioningIT {
  @TempDir Path dir;
  private EmulatedBench bench;

  @BeforeEach
  void prepare() {
    bench = new EmulatedBench(dir);
  }

  @AfterEach
  void endAll() throws InterruptedException {
    bench.close();
  }

  /**
   * The named devices of the reference bench, or all; with quick probes, and patience for a busy
   * machine.
   */
  private void emulate(List<String> names, String... faults) throws Exception {
    Bench reference =
        BenchFile.load("reference")
            .bench()
            .withDevices(
                device ->
                    device.with(Settings.NONE.with(Setting.TIMEOUT_S, 5).with(Setting.LAG_S, 0.5)));
    Bench part =
        new Bench(
            "part",
            reference.settings(),
            reference.envelope(),
            reference.devices().stream()
                .filter(device -> names.isEmpty() || names.contains(device.name()))
                .toList(),
            List.of());
    List<String> options =
        new ArrayList<>(
            List.of(
                "--bench",
                Files.writeString(dir.resolve("given.yaml"), BenchWriter.toYaml(part)).toString()));
    Stream.of(faults).forEach(fault -> options.addAll(List.of("--fault", fault)));
    bench.emulate(options.toArray(String[]::new));
  }

  private void hands(String device, String text) throws Exception {
    Files.writeString(dir.resolve("hands").resolve(device), text);
    bench.after(1);
  }

  private void awaitPrompt(Launched command, String prompt, int times) throws Exception {
    bench.await(
        prompt,
        () ->
            command.text().split(Pattern.quote(prompt), -1).length > times
                || !command.process().isAlive());
    assertThat(command.process().isAlive()).as(command.text()).isTrue();
  }

  private Launched supervised() throws Exception {
    return bench.start(
        "run", "--stage", "supervised", "--operator", "Ada", "--yes", "--max-time", "3s");
  }

  private static void type(Launched command, String line) throws IOException {
    command.process().getOutputStream().write((line + "\r\n").getBytes(StandardCharsets.UTF_8));
    command.process().getOutputStream().flush();
  }

  private static Map<String, String> column(JsonNode rows, String value, String... keys) {
    return rows.valueStream()
        .collect(
            Collectors.toMap(
                row ->
                    Stream.of(keys)
                        .map(key -> row.path(key).asText())
                        .collect(Collectors.joining(" ")),
                row -> row.path(value).asText()));
  }

  @Test
  void theDoctorChangesNothingTracesEveryLinkAndFindsAWeldedCutoff() throws Exception {
    emulate(List.of(), "stuck-on:base-cutoff@0s");
    // A password that a device happens to say.
    Files.writeString(
        bench.file(),
        Files.readString(bench.file()).replace("topic:", "username: u, password: Online, topic:"));
    Launched doctor = bench.start("doctor", "--trace");
    JsonNode result = doctor.result(1);

    Map<String, String> states = column(result.path("devices"), "state", "device");
    assertThat(states.remove("thermostat")).isEqualTo("powered_off");
    assertThat(states.remove("base-pump")).isEqualTo("problem");
    assertThat(doctor.text()).doesNotContain("Online").contains("(secret)");
    assertThat(states.values()).as(doctor.text()).hasSize(9).containsOnly("ok");
    assertThat(doctor.text())
        .contains(
            "welded", "identity ?i,pH,2.16", " ph-meter > i\\r", "mqtt > cmnd/", "mqtt < stat/")
        .containsPattern("trace +\\d+\\.\\d{3} \\S+ > .. .. 00 00 00 06 01 03 ");
    assertThat(bench.requests())
        .isNotEmpty()
        .noneMatch(request -> request.path("changes").asBoolean());
  }

  @Test
  void swappedPumpsAreFoundAndNoProofTestBegins() throws Exception {
    emulate(List.of("acid-pump", "base-pump"));
    Files.writeString(
        bench.file(),
        Files.readString(bench.file())
            .replace("/acid-pump", "/other")
            .replace("/base-pump", "/acid-pump")
            .replace("/other", "/base-pump"));
    Launched doctor = bench.start("doctor", "--proof-test", "--operator", "Ada", "--yes");

    assertThat(column(doctor.result(4).path("devices"), "state", "device").values())
        .containsOnly("unreachable");
    assertThat(doctor.text()).contains("two ports are swapped", "was not begun");
    assertThat(bench.requests()).noneMatch(request -> request.path("changes").asBoolean());
  }

  @Test
  void theProofTestStopsEachActuatorInEveryWay() throws Exception {
    emulate(
        List.of(
            "thermostat",
            "thermostat-cutoff",
            "thermometer",
            "ph-meter",
            "acid-pump",
            "acid-cutoff",
            "valve"));
    Launched doctor = bench.start("doctor", "--proof-test", "--operator", "Ada", "--yes");
    // A busy machine can let a dose of one second end by itself, which is reported as not run.
    JsonNode proofs = doctor.result(doctor.exitCode() == 1 ? 1 : 0).path("proof_test");

    Map<String, String> results = column(proofs, "result", "device", "way");
    assertThat(results.remove("acid-pump stop")).as(doctor.text()).isIn("passed", "not_run");
    assertThat(results.values()).as(doctor.text()).containsOnly("passed");
    assertThat(results)
        .containsKeys(
            "valve stop",
            "valve lease",
            "thermostat stop",
            "thermostat cutoff",
            "thermostat-cutoff lease");
    assertThat(bench.truth()).anyMatch(line -> line.path("valve").asText().equals("open"));
    JsonNode end = bench.after(1);
    assertThat(end.path("cutoffs").toString()).doesNotContain("closed");
    assertThat(end.path("delivered_ml").path("acid").asDouble()).isLessThan(1.6);
  }

  @Test
  void discoverWritesAFileThatReadsTheSameDevicesAndNeverOverwritesIt() throws Exception {
    emulate(List.of("stirrer", "base-pump"));
    Path starter = dir.resolve("starter.yaml");
    String[] options = {
      "--out",
      starter.toString(),
      dir.resolve("stirrer").toString(),
      dir.resolve("base-pump").toString()
    };
    bench.start("discover", options).result(0);

    BenchFile file = BenchFile.load(starter.toString());
    file.requireKnownDevices();
    assertThat(file.bench().devices())
        .extracting(
            device ->
                device.name()
                    + " "
                    + device.instrument().name()
                    + " "
                    + device.text(Setting.STORED_NAME))
        .containsExactly("stirrer ika-rct ", "base-pump atlas-ezo-pmp base");
    // The stirrer hears other instruments' queries as nonsense, which its log counts as changes.
    assertThat(bench.requests())
        .filteredOn(request -> !request.path("request").asText().contains("\r"))
        .noneMatch(request -> request.path("changes").asBoolean());
    Files.writeString(starter, "mine");
    bench.start("discover", options).result(2);
    assertThat(starter).hasContent("mine");
  }

  @Test
  void aWornElectrodeIsCalibratedInOrderWhileNoRunCanStartAndRunsThenNameIt() throws Exception {
    emulate(List.of("ph-meter"));
    String worn = " slope=94 offset=-15";
    hands("ph-meter", "ph=7.00" + worn);
    Launched calibrate =
        bench.start(
            "calibrate",
            "ph-meter",
            "--operator",
            "Ada",
            "--buffer",
            "4.01",
            "--buffer",
            "7",
            "--valid-for",
            "1s");
    type(calibrate, "25");
    type(calibrate, "");
    assertThat(supervised().result(4).path("error").asText()).contains("held by another labgate");
    awaitPrompt(calibrate, "in the 4.01 buffer", 1);
    hands("ph-meter", "ph=4.01" + worn);
    type(calibrate, "");
    JsonNode figures = calibrate.result(0).path("figures");

    assertThat(figures.path("acid_slope_percent").asDouble()).isCloseTo(94, within(0.6));
    assertThat(figures.path("offset_mv").asDouble()).isCloseTo(-15, within(2.5));
    assertThat(
            bench.requests().stream()
                .map(request -> request.path("request").asText())
                .filter(text -> text.matches("Cal,[a-z].*")))
        .containsExactly("Cal,mid,7.00", "Cal,low,4.01");
    hands("ph-meter", worn);
    Launched run = supervised();
    JsonNode result = run.result(run.exitCode());
    assertThat(result.path("final").path("ph").asDouble())
        .as(run.text())
        .isCloseTo(7, within(0.05));
    assertThat(column(result.path("calibrations"), "state", "id"))
        .isEqualTo(Map.of("ph-meter/ph-0001", "expired"));
    Launched autonomous = bench.start("run", "--stage", "autonomous", "--max-time", "3s");
    assertThat(autonomous.exitCode()).isNotZero();
    assertThat(autonomous.text()).contains("ph-meter/ph-0001 by Ada, expired");
  }

  @Test
  @Soak
  void aSignalAfterTheMidPointSaysThatTheOldCalibrationIsGone() throws Exception {
    emulate(List.of("ph-meter"));
    Launched calibrate = bench.start("calibrate", "ph-meter", "--operator", "Ada");
    type(calibrate, "25");
    type(calibrate, "");
    awaitPrompt(calibrate, "in the 4.01 buffer", 1);
    calibrate.signal("TERM");

    assertThat(calibrate.result(1).path("result").asText()).isEqualTo("erased");
    assertThat(calibrate.text()).contains("HAS ERASED ITS OLD CALIBRATION");
  }

  @Test
  @Soak
  void aPumpIsCalibratedIntoABeakerBehindItsCutoff() throws Exception {
    emulate(List.of("acid-pump", "acid-cutoff"), "bias:acid-pump@0s=0.2");
    hands("acid-pump", "beaker");
    Launched calibrate =
        bench.start("calibrate", "acid-pump", "--operator", "Ada", "--density", "1");
    type(calibrate, "yes");
    for (int weighing = 1; weighing <= 2; weighing++) {
      awaitPrompt(calibrate, "Mass in the beaker", weighing);
      type(calibrate, bench.after(0.5).path("beaker_ml").path("acid-pump").asText());
      if (weighing == 1) {
        hands("acid-pump", "beaker 2");
        type(calibrate, "");
      }
    }
    JsonNode figures = calibrate.result(0).path("figures");

    assertThat(figures.path("error_before").asDouble()).isCloseTo(0.2, within(0.03));
    assertThat(figures.path("error").asDouble()).isCloseTo(0, within(0.01));
    assertThat(bench.now().path("volume_ml").asDouble()).isEqualTo(500);
    assertThat(bench.truth()).anyMatch(line -> line.path("cutoffs").toString().contains("closed"));
  }

  @Test
  @Soak
  void aThermometerIsCalibratedInIceWater() throws Exception {
    emulate(List.of("thermometer"), "offset:thermometer@0s=1.2");
    hands("thermometer", "temperature=0");
    Launched calibrate = bench.start("calibrate", "thermometer", "--operator", "Ada");
    type(calibrate, "0,0");

    assertThat(calibrate.result(0).path("figures").path("error_k").asDouble())
        .isCloseTo(1.2, within(0.2));
    assertThat(bench.start("read").result(0).path("readings").path(0).path("value").asDouble())
        .isCloseTo(0, within(0.15));
  }
}
