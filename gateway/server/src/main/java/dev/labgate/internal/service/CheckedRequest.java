package dev.labgate.internal.service;

import java.util.List;

/**
 * A request that could be started.
 *
 * @param task its target or recipe, in words
 * @param longestS its time limit
 */
public record CheckedRequest(String task, double longestS, List<String> warnings) {}
