package dev.labgate.api.bench;

import dev.labgate.api.Quantity;

/**
 * {@code device} may run only while the {@code quantity} that {@code source} reports is in range.
 */
public record Condition(String device, String source, Quantity quantity, Limits range) {}
