package dev.labgate.internal.report;

/**
 * A plot of a report that is not against time, with its data.
 *
 * @param name of its two files
 */
public record Figure(String name, String title, String caption, Plot plot, String csv) {}
