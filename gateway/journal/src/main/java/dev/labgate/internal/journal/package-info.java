/**
 * Runs as hash-chained events in one SQLite file. It knows an event's kind, and not its meaning.
 */
@NullMarked
package dev.labgate.internal.journal;

import org.jspecify.annotations.NullMarked;
