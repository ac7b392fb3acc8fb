package dev.labgate.internal.cli;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/**
 * Lists the commands in place of picocli's own {@code subcommands}, which would read the options of
 * every one at each start.
 */
@Retention(RetentionPolicy.RUNTIME)
@interface Subcommands {
  Class<?>[] classes();
}
