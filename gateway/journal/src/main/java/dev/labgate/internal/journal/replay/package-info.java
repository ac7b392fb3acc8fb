/** Puts a run's recorded inputs through today's interlock and agents, with no device or model. */
@NullMarked
package dev.labgate.internal.journal.replay;

import org.jspecify.annotations.NullMarked;
