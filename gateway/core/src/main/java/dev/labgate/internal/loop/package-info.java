/** The one loop that runs an agent behind the interlock, on a simulator or a bench alike. */
@NullMarked
package dev.labgate.internal.loop;

import org.jspecify.annotations.NullMarked;
