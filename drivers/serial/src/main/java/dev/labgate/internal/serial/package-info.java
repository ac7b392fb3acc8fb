/** Instruments that speak lines of text, on a serial port or behind a TCP bridge. */
@NullMarked
package dev.labgate.internal.serial;

import org.jspecify.annotations.NullMarked;
