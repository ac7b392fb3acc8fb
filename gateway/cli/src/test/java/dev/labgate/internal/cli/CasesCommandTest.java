package dev.labgate.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Document;

class CasesCommandTest {
  @TempDir Path dir;

  private Printed labgate(String words, String... more) {
    return Printed.by(
        Stream.of(Stream.of(words.split(" ")), Stream.of(more), Stream.of("--data", dir.toString()))
            .flatMap(each -> each)
            .toArray(String[]::new));
  }

  private Document junit() throws Exception {
    return DocumentBuilderFactory.newInstance()
        .newDocumentBuilder()
        .parse(dir.resolve("junit.xml").toFile());
  }

  private Printed gate(String options) {
    return labgate("cases run --json" + options + " --junit", dir.resolve("junit.xml").toString());
  }

  @Test
  void theGateIsRedWhenEmptyRedWithTheFaultAndGreenWithoutIt() throws Exception {
    assertThat(gate("").code()).isEqualTo(1);
    assertThat(junit().getElementsByTagName("failure").getLength()).isOne();

    labgate("run --agent idle --target stir=300 --max-time 20s");
    assertThat(labgate("cases add last --step 1").code()).isEqualTo(1);
    assertThat(labgate("cases add last --step 1 --expect stir").code()).isEqualTo(2);
    Printed label =
        labgate(
            "cases label last bad --step 1 --operator Ada --expect",
            "{\"do\":\"set_stir\",\"rpm\":300}");
    assertThat(label.code()).as(label.toString()).isZero();
    assertThat(labgate("cases add last --json").json().path("fails_now").asBoolean()).isTrue();
    assertThat(labgate("cases list").out())
        .contains("agent/hold-for-stir-faster: 1 case, from 1 run");

    Printed red = gate("");
    assertThat(red.code()).isEqualTo(1);
    assertThat(red.json().at("/cases/0/status").asText()).isEqualTo("failed");
    assertThat(gate(" --agent model").code()).isZero();
    assertThat(junit().getElementsByTagName("failure").getLength()).isZero();
    assertThat(gate(" --agent model --cause sensor").code()).isEqualTo(1);

    assertThat(labgate("cases versions --json").json().path("benches")).isEmpty();
    assertThat(labgate("cases versions --stage simulation").out()).contains("idle", "0% (0 to 98)");
  }

  @Test
  void aFileNamesNoProgramThatIsThenStarted() throws Exception {
    Path mark = dir.resolve("started");
    write("<b>&.yaml", "agent: tested\nfound_with: exec:touch " + mark);
    Printed unnamed = gate("");
    assertThat(unnamed.code()).isEqualTo(1);
    assertThat(unnamed.json().at("/cases/0/status").asText()).isEqualTo("not-run");
    assertThat(junit().getElementsByTagName("error").getLength()).isOne();

    write("program.yaml", "agent: exec:touch " + mark);
    assertThat(gate(" --agent idle").code()).isEqualTo(2);
    assertThat(mark).doesNotExist();
  }

  private void write(String name, String lines) throws IOException {
    Files.writeString(
        Files.createDirectories(dir.resolve("cases")).resolve(name),
        "format: 1\nmax_time: 10s\nexpect: {end: {outcome: failed}}\n" + lines + "\n");
  }
}
