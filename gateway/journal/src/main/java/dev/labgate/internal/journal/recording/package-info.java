/** Recording a run as it goes, and taking it up again after its process has died. */
@NullMarked
package dev.labgate.internal.journal.recording;

import org.jspecify.annotations.NullMarked;
