package dev.labgate.internal.diagnosis;

import java.util.Locale;

/** Where a fault can lie, from the vessel up. */
public enum Layer {
  /** A probe, a bath's own sensor or a tachometer answered, and was wrong. */
  SENSOR,
  /** Messages to or from a device were lost, late or corrupted, or it restarted. */
  LINK,
  /** A heater, pump, stirrer or relay did not do what it had confirmed. */
  ACTUATOR,
  /** The readings were right, and what the agent was shown was not. */
  ESTIMATE,
  /** The agent saw the truth and asked for the wrong thing, or for nothing. */
  AGENT,
  /** A language model's reply was missing, unusable or wrong. */
  MODEL_REPLY,
  /** The interlock failed, or refused what its rules with their usual margins allow. */
  INTERLOCK,
  /** The bench file is wrong about the bench, or it or the time limit does not allow the task. */
  CONFIGURATION;

  /** As in JSON, such as {@code model-reply}. */
  public String key() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
