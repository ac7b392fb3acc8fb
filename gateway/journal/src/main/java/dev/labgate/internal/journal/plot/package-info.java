/** What a run's plots show, in a size that does not grow with the run. */
@NullMarked
package dev.labgate.internal.journal.plot;

import org.jspecify.annotations.NullMarked;
