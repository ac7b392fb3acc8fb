/** Guided calibration of probes and pumps, and its records. */
@NullMarked
package dev.labgate.internal.calibration;

import org.jspecify.annotations.NullMarked;
