/** How an agent earns its way to the real bench: shadow runs, evidence and qualification. */
@NullMarked
package dev.labgate.internal.stage;

import org.jspecify.annotations.NullMarked;
