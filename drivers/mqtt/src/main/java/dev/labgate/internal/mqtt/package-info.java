/** Relays behind an MQTT broker. */
@NullMarked
package dev.labgate.internal.mqtt;

import org.jspecify.annotations.NullMarked;
