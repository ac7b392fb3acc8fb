/**
 * The runs of a journal side by side: their labels, parameters and results, to search and compare.
 */
@NullMarked
package dev.labgate.internal.journal.catalog;

import org.jspecify.annotations.NullMarked;
