/** What carries an emulator's bytes: pseudo-terminals, sockets, MQTT and Modbus TCP. */
@NullMarked
package dev.labgate.internal.emulate.wire;

import org.jspecify.annotations.NullMarked;
