package dev.sameworld.cluster.internal;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;

/** Asks until there is an answer. Pekko delivers at most once, and shards move. */
final class Insistence {
    /** Less than a client waits for a word, so that it is told why. */
    private static final Duration PATIENCE = Duration.ofSeconds(8);

    private static final String SILENCE = "the node that has its shard does not answer, or no node has it";

    /** Asking does not block, so it needs no thread but the timer's. */
    private static final Executor SHORTLY = CompletableFuture.delayedExecutor(50, TimeUnit.MILLISECONDS, Runnable::run);

    private final Supplier<CompletionStage<Object>> question;
    private final CompletableFuture<Object> outcome = new CompletableFuture<>();
    private volatile String hindrance = SILENCE;

    private Insistence(Supplier<CompletionStage<Object>> question) {
        this.question = question;
    }

    static CompletableFuture<Object> on(Supplier<CompletionStage<Object>> question) {
        return on(question, PATIENCE);
    }

    /** Fails with the last reason that there was for having no answer. */
    static CompletableFuture<Object> on(Supplier<CompletionStage<Object>> question, Duration patience) {
        Insistence insistence = new Insistence(question);
        insistence.ask();
        return insistence
                .outcome
                .orTimeout(patience.toMillis(), TimeUnit.MILLISECONDS)
                .exceptionallyCompose(
                        late -> CompletableFuture.failedFuture(new TimeoutException(insistence.hindrance)));
    }

    private void ask() {
        if (!outcome.isDone()) {
            question.get().whenComplete((answer, failure) -> {
                if (failure == null && !(answer instanceof Message.NotYet)) {
                    outcome.complete(answer);
                } else {
                    hindrance = answer instanceof Message.NotYet notYet ? notYet.why() : SILENCE;
                    SHORTLY.execute(this::ask);
                }
            });
        }
    }
}
