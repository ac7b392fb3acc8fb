/** Benchmarks of the interlock. */
@NullMarked
package dev.labgate.internal.benchmarks;

import org.jspecify.annotations.NullMarked;
