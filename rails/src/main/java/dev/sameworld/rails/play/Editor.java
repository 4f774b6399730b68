package dev.sameworld.rails.play;

import dev.sameworld.Conflict;
import dev.sameworld.Entity;
import dev.sameworld.Refusal;
import dev.sameworld.client.Client;
import dev.sameworld.examples.rails.Rails.SetSpeed;
import dev.sameworld.examples.rails.network.Draft;
import dev.sameworld.rails.draw.MapView;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Sends this player's edits and commands, and says why when one is refused. */
final class Editor {
    private static final Duration NOTICE = Duration.ofSeconds(5);

    final Client client;
    final MapView map;

    /** The line or station that the side panel shows. */
    Entity selected = Entity.NONE;

    private String notice = "";
    private long noticeEndsNanos;

    Editor(Client client, MapView map) {
        this.client = client;
        this.map = map;
    }

    /** One use of a tool is one edit, and one step of undo. */
    void use(Consumer<Draft> tool) {
        watch("Refused", client.edit(tx -> Draft.commit(tx, map.references, tool)));
    }

    void undo() {
        watch("Cannot undo", client.undo());
    }

    void redo() {
        watch("Cannot redo", client.redo());
    }

    void setSpeed(int times) {
        watch("Refused", client.send(new SetSpeed(times)));
    }

    Optional<String> notice() {
        return Optional.of(notice).filter(text -> !text.isEmpty() && noticeEndsNanos - System.nanoTime() > 0);
    }

    void say(String text) {
        notice = text;
        noticeEndsNanos = System.nanoTime() + NOTICE.toNanos();
    }

    /** The future completes inside the client's own calls, so on the render thread. */
    @SuppressWarnings("FutureReturnValueIgnored")
    private void watch(String lead, CompletableFuture<Void> outcome) {
        outcome.whenComplete((done, failure) -> {
            if (failure instanceof Refusal refusal) {
                say(lead + ": "
                        + refusal.detail(Conflict.class).map(Editor::explain).orElse(refusal.reason()));
            } else if (failure != null) {
                say("The server did not answer");
            }
        });
    }

    private static String explain(Conflict conflict) {
        return conflict.component().isEmpty()
                ? "another player has removed part of that"
                : "another player has changed that " + conflict.component().toLowerCase(Locale.ROOT);
    }
}
