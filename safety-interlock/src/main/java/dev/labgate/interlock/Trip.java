package dev.labgate.interlock;

/**
 * Why the bench was put in its safe state. It holds until a person resets it.
 *
 * @param source the device or quantity concerned
 */
public record Trip(String rule, String source, String reason) {}
