/**
 * A recorded run for people and for other programs. Each export streams, whatever the run's length.
 */
@NullMarked
package dev.labgate.internal.journal.export;

import org.jspecify.annotations.NullMarked;
