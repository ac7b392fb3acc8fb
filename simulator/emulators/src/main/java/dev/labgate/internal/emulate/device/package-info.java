/** Each instrument's side of its protocol, over the plant's device models. No I/O, no threads. */
@NullMarked
package dev.labgate.internal.emulate.device;

import org.jspecify.annotations.NullMarked;
