package dev.labgate.api;

/** How far a reading can be trusted. */
public enum Quality {
  GOOD,
  /** A number that the device itself doubts. It can trip the bench, but permits nothing. */
  UNCERTAIN,
  /** No number: an error code, garbage or an old message. */
  BAD
}
