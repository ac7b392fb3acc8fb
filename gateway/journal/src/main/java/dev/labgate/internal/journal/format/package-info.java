/** The bodies of format 1's events. A key may be added here, but never changed or taken away. */
@NullMarked
package dev.labgate.internal.journal.format;

import org.jspecify.annotations.NullMarked;
