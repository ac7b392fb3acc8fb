/** The runs that wait their turn on a served bench. */
@NullMarked
package dev.labgate.internal.queue;

import org.jspecify.annotations.NullMarked;
