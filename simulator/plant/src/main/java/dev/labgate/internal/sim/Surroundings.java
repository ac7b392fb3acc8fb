package dev.labgate.internal.sim;

import dev.labgate.api.bench.Bench;

/** What every device model stands in. */
record Surroundings(Bench bench, Timeline timeline, Vessel vessel, PlantOptions options) {}
