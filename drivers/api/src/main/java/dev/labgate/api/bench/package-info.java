/** What a bench file declares, as values. Nothing here touches a device. */
@NullMarked
package dev.labgate.api.bench;

import org.jspecify.annotations.NullMarked;
