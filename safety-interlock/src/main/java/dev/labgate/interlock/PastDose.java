package dev.labgate.interlock;

/**
 * A dose from before this interlock began, so that budgets and bottles outlive a restart. A dose in
 * doubt belongs here too.
 *
 * @param thisRun whether it went into the vessel that is on the bench now, as in a resumed run
 * @param thisBottle whether it came from the bottle that the pump has now
 */
public record PastDose(
    String pump, double ml, double ageSeconds, boolean thisRun, boolean thisBottle) {}
