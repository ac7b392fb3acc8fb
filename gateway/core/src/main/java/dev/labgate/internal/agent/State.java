package dev.labgate.internal.agent;

import org.jspecify.annotations.Nullable;

/**
 * The vessel, as estimated from readings. A value with no good reading is NaN, or null.
 *
 * @param alarm whether there is an alarm that the agent has not cleared
 */
public record State(
    double temperatureC, double ph, double stirRpm, @Nullable Boolean valveOpen, boolean alarm) {}
