package dev.labgate.api.driver;

/**
 * A serial port of this machine.
 *
 * @param usb its adapter as {@code usb:VENDOR:PRODUCT:SERIAL}, without the last part if it has no
 *     serial number; empty if it is not on USB
 */
public record Port(String path, String usb, String description) {}
