package dev.sameworld.cluster.internal;

import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import org.apache.pekko.actor.AbstractActor;
import org.apache.pekko.actor.ActorRef;
import org.apache.pekko.actor.Props;

/** The one kind of actor: it has a desk answer each message, so that the rest is plain code. */
final class Answerer extends AbstractActor {
    /** Calls do not overlap. */
    interface Desk {
        CompletionStage<Message> answer(Message question);

        default void close() {}
    }

    private final Desk desk;

    private Answerer(Function<String, Desk> open) {
        desk = open.apply(getSelf().path().name());
    }

    /** The function is given the actor's name, which for a sharded one is its shard. */
    static Props of(Function<String, Desk> open) {
        return Props.create(Answerer.class, () -> new Answerer(open));
    }

    @Override
    public Receive createReceive() {
        return receiveBuilder().match(Message.class, this::answer).build();
    }

    private void answer(Message question) {
        ActorRef asker = getSender();
        desk.answer(question).thenAccept(answer -> asker.tell(answer, ActorRef.noSender()));
    }

    @Override
    public void postStop() {
        desk.close();
    }
}
