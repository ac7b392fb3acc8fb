/** The interlock's public face: the one door to a bench's actuators, and what it reports. */
@NullMarked
package dev.labgate.interlock;

import org.jspecify.annotations.NullMarked;
