/** Parts of a report that works offline: a page, tables and plots, with all text kept as text. */
@NullMarked
package dev.labgate.internal.report;

import org.jspecify.annotations.NullMarked;
