package dev.labgate.interlock;

/** Something that this bench, as its file describes it, cannot be protected from. */
public record Hazard(String source, String description) {}
