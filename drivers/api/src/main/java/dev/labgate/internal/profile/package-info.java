/** What an instrument profile says, as values. Nothing here speaks a protocol. */
@NullMarked
package dev.labgate.internal.profile;

import org.jspecify.annotations.NullMarked;
