/** The command line: one class a subcommand, and what they print. */
@NullMarked
package dev.labgate.internal.cli;

import org.jspecify.annotations.NullMarked;
