/** A run's events as OpenTelemetry traces. */
@NullMarked
package dev.labgate.internal.telemetry;

import org.jspecify.annotations.NullMarked;
