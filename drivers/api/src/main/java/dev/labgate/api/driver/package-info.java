/** How real devices are opened, and what a driver implements. */
@NullMarked
package dev.labgate.api.driver;

import org.jspecify.annotations.NullMarked;
