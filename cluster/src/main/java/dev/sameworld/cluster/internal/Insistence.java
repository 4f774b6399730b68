package dev.sameworld.cluster.internal;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Asks until there is an answer. Pekko delivers at most once, and shards move. */
final class Insistence {
    /** Less than a client waits for a word, so that it is told why. */
    private static final Duration PATIENCE = Duration.ofSeconds(8);

    /** Asking does not block, so it needs no thread but the timer's. */
    private static final Executor SHORTLY = CompletableFuture.delayedExecutor(50, TimeUnit.MILLISECONDS, Runnable::run);

    private Insistence() {}

    static CompletableFuture<Object> on(Supplier<CompletionStage<Object>> question) {
        CompletableFuture<Object> outcome = new CompletableFuture<>();
        ask(question, outcome);
        return outcome.orTimeout(PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
    }

    private static void ask(Supplier<CompletionStage<Object>> question, CompletableFuture<Object> outcome) {
        if (!outcome.isDone()) {
            question.get().whenComplete((answer, failure) -> {
                if (failure == null && !(answer instanceof Message.NotYet)) {
                    outcome.complete(answer);
                } else {
                    SHORTLY.execute(() -> ask(question, outcome));
                }
            });
        }
    }
}
