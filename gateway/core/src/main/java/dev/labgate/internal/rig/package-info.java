/** Wires a simulated bench, the interlock and the loop together on one virtual clock. */
@NullMarked
package dev.labgate.internal.rig;

import org.jspecify.annotations.NullMarked;
