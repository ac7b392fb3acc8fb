/** Reads what people write, strictly, and says where and why it is wrong. */
@NullMarked
package dev.labgate.internal.files;

import org.jspecify.annotations.NullMarked;
