/** Past runs and campaigns, in the pages and shapes that the API gives them. */
@NullMarked
package dev.labgate.internal.history;

import org.jspecify.annotations.NullMarked;
