/** What an agent sees and says, and the agents that come with labgate. */
@NullMarked
package dev.labgate.internal.agent;

import org.jspecify.annotations.NullMarked;
