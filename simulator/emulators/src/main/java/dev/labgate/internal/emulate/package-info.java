/** A simulated bench on the real clock, behind the wire protocols of its instruments. */
@NullMarked
package dev.labgate.internal.emulate;

import org.jspecify.annotations.NullMarked;
