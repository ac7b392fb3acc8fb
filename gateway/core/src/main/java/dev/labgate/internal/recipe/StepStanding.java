package dev.labgate.internal.recipe;

/**
 * Where one step of a recipe stands.
 *
 * @param step its number, such as {@code 3.1} for the first step inside the third
 * @param state {@code ahead}, {@code running} or {@code done}
 * @param runs how often it has been begun
 * @param durationS over all of those
 */
public record StepStanding(String step, String does, String state, int runs, double durationS) {}
