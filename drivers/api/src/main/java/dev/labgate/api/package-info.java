/** The boundary between labgate and a device, real or simulated: readings, commands and time. */
@NullMarked
package dev.labgate.api;

import org.jspecify.annotations.NullMarked;
