/** The agent that asks a language model, its prompts, and the client for the model's server. */
@NullMarked
package dev.labgate.internal.llm;

import org.jspecify.annotations.NullMarked;
