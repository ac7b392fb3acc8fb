/** The HTTP API and the files of the console. */
@NullMarked
package dev.labgate.internal.http;

import org.jspecify.annotations.NullMarked;
