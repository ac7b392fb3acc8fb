package dev.labgate.api;

import org.jspecify.annotations.Nullable;

/** The two clients of one device. A sensor has no actuator. */
public record Connection(SensorClient sensor, @Nullable ActuatorClient actuator) {}
