/** The simulated bench: a virtual clock, the physics, device models, their twins and faults. */
@NullMarked
package dev.labgate.internal.sim;

import org.jspecify.annotations.NullMarked;
