package dev.labgate.internal.llm;

import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.http.client.HttpClient;
import dev.langchain4j.http.client.HttpClientBuilder;
import dev.langchain4j.http.client.HttpRequest;
import dev.langchain4j.http.client.SuccessfulHttpResponse;
import dev.langchain4j.http.client.sse.ServerSentEventListener;
import dev.langchain4j.http.client.sse.ServerSentEventParser;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.openai.OpenAiChatModel;
import java.time.Duration;
import java.util.Map;
import java.util.function.Function;

/** LangChain4j writes the request and reads the answer; {@code wire} carries them. */
final class ChatCompletions {
  private final OpenAiChatModel chat;

  ChatCompletions(Endpoint endpoint, Function<HttpRequest, String> wire) {
    String key = endpoint.key().reveal();
    // No temperature or length is sent: some models refuse a request that names them.
    chat =
        OpenAiChatModel.builder()
            .httpClientBuilder(new Client(wire))
            .baseUrl(endpoint.url())
            .modelName(endpoint.model())
            .apiKey(key.isEmpty() ? null : key)
            .maxRetries(0)
            .build();
  }

  ChatResponse ask(String instructions, String question) {
    return chat.chat(SystemMessage.from(instructions), UserMessage.from(question));
  }

  /** The wire keeps its own time, so the time-outs here mean nothing. */
  private record Client(Function<HttpRequest, String> wire)
      implements HttpClient, HttpClientBuilder {
    @Override
    public SuccessfulHttpResponse execute(HttpRequest request) {
      return SuccessfulHttpResponse.builder()
          .statusCode(200)
          .headers(Map.of())
          .body(wire.apply(request))
          .build();
    }

    @Override
    public void execute(
        HttpRequest request, ServerSentEventParser parser, ServerSentEventListener listener) {
      throw new UnsupportedOperationException("a decision is never streamed");
    }

    @Override
    public Duration connectTimeout() {
      return Duration.ZERO;
    }

    @Override
    public HttpClientBuilder connectTimeout(Duration timeout) {
      return this;
    }

    @Override
    public Duration readTimeout() {
      return Duration.ZERO;
    }

    @Override
    public HttpClientBuilder readTimeout(Duration timeout) {
      return this;
    }

    @Override
    public HttpClient build() {
      return this;
    }
  }
}
