package dev.labgate.internal.llm;

import dev.labgate.internal.agent.Agent;
import dev.labgate.internal.agent.AgentFailure;
import dev.labgate.internal.agent.AgentProvider.Past;
import dev.labgate.internal.agent.Exchange;
import dev.labgate.internal.agent.Goal;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The model and the person of a recorded run, who say again what they said then. */
record Playback(Supplier<Past> record) implements Model, Goal.Reviewer {
  /** It needs no server and no prompt file: the replies are known, whatever is asked. */
  Agent agent(@Nullable Goal goal) {
    Exchange first = record.get().exchange();
    Prompt prompt = new Prompt("recorded", 1, first != null && first.source().plans(), 0, "");
    return new LlmAgent(
        prompt,
        this,
        Budget.NONE,
        goal == null ? null : new Goal(goal.text(), goal.maxTimeS(), this));
  }

  @Override
  public Reply ask(String instructions, String question) {
    Past past = record.get();
    Exchange exchange = past.exchange();
    if (exchange == null || (past.raw() == null && exchange.failures().isEmpty())) {
      throw new AgentFailure("the model is asked, and the record has no reply here");
    }
    return new Reply(past.raw(), exchange.usage(), exchange.failures());
  }

  @Override
  public Goal.@Nullable Answer on(String plan) {
    Past past = record.get();
    boolean yes = past.checkpoint().path(Course.APPROVED).asBoolean();
    return yes || past.failed() ? new Goal.Answer(yes, "the person on record") : null;
  }
}
