package dev.labgate.internal.cli;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Runs only with {@code -Psoak}: a case in real time, whose logic a quicker test has too. */
@Retention(RetentionPolicy.RUNTIME)
@EnabledIfSystemProperty(named = "labgate.long", matches = "true")
@interface Soak {}
