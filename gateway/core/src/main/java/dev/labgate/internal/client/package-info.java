/** A client of a running {@code serve}. */
@NullMarked
package dev.labgate.internal.client;

import org.jspecify.annotations.NullMarked;
