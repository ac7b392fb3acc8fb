/**
 * The suite that every driver and profile must pass: real driver code against a bad line, on a
 * virtual clock.
 */
@NullMarked
package dev.labgate.internal.conform;

import org.jspecify.annotations.NullMarked;
