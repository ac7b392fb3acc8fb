/** Recipes: read and checked against a bench, then carried out by an agent like any other. */
@NullMarked
package dev.labgate.internal.recipe;

import org.jspecify.annotations.NullMarked;
