package dev.labgate.api.bench;

/** What a device does on the bench. */
public enum Role {
  SENSOR,
  THERMOSTAT,
  STIRRER,

  PUMP,
  VALVE,
  /** A relay in another device's power supply: the second way to stop it. */
  CUTOFF
}
