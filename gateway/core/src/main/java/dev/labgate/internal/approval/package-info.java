/** Commands that wait for a person, and what that person's answer is bound to. */
@NullMarked
package dev.labgate.internal.approval;

import org.jspecify.annotations.NullMarked;
