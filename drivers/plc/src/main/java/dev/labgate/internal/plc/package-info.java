/** Transmitters, relay boards and PLCs, on Modbus TCP, Modbus RTU and OPC UA. */
@NullMarked
package dev.labgate.internal.plc;

import org.jspecify.annotations.NullMarked;
