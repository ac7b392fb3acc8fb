/** A client of the Model Context Protocol as the agent of one run. */
@NullMarked
package dev.labgate.internal.mcp;

import org.jspecify.annotations.NullMarked;
