/** Who may reach the gateway, and where it listens: tokens, roles, addresses and TLS. */
@NullMarked
package dev.labgate.internal.access;

import org.jspecify.annotations.NullMarked;
