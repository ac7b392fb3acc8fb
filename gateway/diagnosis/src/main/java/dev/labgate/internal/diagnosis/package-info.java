/** What went wrong in a run, from its journal alone. */
@NullMarked
package dev.labgate.internal.diagnosis;

import org.jspecify.annotations.NullMarked;
