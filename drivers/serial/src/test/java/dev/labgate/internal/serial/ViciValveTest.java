package dev.labgate.internal.serial;

import static org.assertj.core.api.Assertions.assertThat;

import dev.labgate.api.Command;
import dev.labgate.api.Outcome;
import dev.labgate.api.bench.Instruments;
import dev.labgate.api.bench.Setting;
import dev.labgate.api.bench.Settings;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ViciValveTest extends WireCase {
  private static Script valve() {
    return new Script().on("AM", "AM1\r").on("CP", "CPA\r");
  }

  @Test
  void aLeaseIsRefusedRatherThanIgnored() {
    connect(Instruments.VICI_VALVE, valve(), Settings.NONE);
    assertThat(send(new Command.SwitchOn(10))).isInstanceOf(Outcome.Failed.class);
    assertThat(script.heard).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"B\rLRN", "", "3", "A"})
  void aPositionThatItDoesNotHaveNeverReachesTheWire(String position) {
    open(Instruments.VICI_VALVE, valve(), Settings.NONE.with(Setting.OPEN_POSITION, position));
    assertThat(send(new Command.SwitchOn(0))).isInstanceOf(Outcome.Failed.class);
    assertThat(script.heard).containsOnly("AM");
  }

  @Test
  void aMoveIsConfirmedOnlyOnceItHasArrived() {
    connect(Instruments.VICI_VALVE, valve(), Settings.NONE);
    script.on("GOB", "M1\rM0\r").once("CP", "CPA\r").on("CP", "CPB\r");
    assertThat(send(new Command.SwitchOn(0))).isInstanceOf(Outcome.Confirmed.class);
    assertThat(script.heard).containsExactly("GOB", "AM", "CP", "CP");
  }
}
