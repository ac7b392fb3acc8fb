/** Runs a profile, whatever its transport. */
@NullMarked
package dev.labgate.internal.driver;

import org.jspecify.annotations.NullMarked;
